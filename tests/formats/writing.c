/* The container writer and the models of the files, judged by the files that snarkjs wrote. */
#include "lib/formats/contributions.h"
#include "lib/formats/domain.h"
#include "lib/formats/wtns.h"
#include "tests/formats/fixtures.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <unistd.h>

typedef enum { TO_MEMORY, TO_FILE, TO_DESCRIPTOR, DESTINATIONS } destination;

/* Writes the layout with those bodies blank whose type is a bit of `blank`. They are filled from
 * the last to the first, half through memory and half by container_fill. */
static void expect_bytes_at(const container_layout *whole, uint32_t blank, destination to,
                            const input_file *expected)
{
    container_layout layout = *whole;
    for (uint32_t i = 0; i < layout.count; i++)
        if (blank >> layout.sections[i].type & 1)
            layout.sections[i].body.data = NULL;
    assert_int_equal(layout_bytes(&layout), expected->size);

    char path[] = "/tmp/snarkplug-test-XXXXXX", descriptor[32];
    const int fd = mkstemp(path);
    snprintf(descriptor, sizeof descriptor, "/dev/fd/%d", fd);
    uint8_t *memory = malloc(expected->size);
    container_writer writer;
    if (to == TO_MEMORY)
        container_writer_in_memory(&writer, &layout, memory);
    else
        expect_ok(
            container_writer_open(&writer, &layout, to == TO_FILE ? path : descriptor, &error));
    assert_int_equal(container_can_write(&writer, false), to == TO_FILE);

    for (uint32_t i = layout.count; i-- > 0;) {
        const section_layout *s = &whole->sections[i];
        const size_t half = s->body.size / 2;
        if (!(blank >> s->type & 1) || s->body.size == 0)
            continue;
        expect_ok(container_fill(&writer, s->type, half, s->body.data + half, s->body.size - half,
                                 &error));
        memcpy(container_body(&writer, s->type), s->body.data, half);
    }
    if (to == TO_MEMORY) {
        assert_memory_equal(memory, expected->data, expected->size);
    } else {
        expect_ok(container_commit(&writer, &error));
        container_writer_close(&writer);
        input_file made = copy_of(path);
        assert_int_equal(made.size, expected->size);
        assert_memory_equal(made.data, expected->data, expected->size);
        input_close(&made);
    }
    free(memory);
    close(fd);
    unlink(path);
}

static void expect_bytes(const container_layout *layout, const input_file *expected)
{
    static const uint32_t blanks[] = {0, 0x5555, 0xaaaa, 0xffff};
    for (size_t i = 0; i < sizeof blanks / sizeof *blanks; i++)
        for (destination to = 0; to < DESTINATIONS; to++)
            expect_bytes_at(layout, blanks[i], to, expected);
}

static void for_each_fixture(const char *pattern, size_t least, void (*check)(const input_file *))
{
    glob_t found;
    assert_int_equal(glob(pattern, GLOB_BRACE, NULL, &found), 0);
    assert_true(found.gl_pathc >= least);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        input_file input = copy_of(found.gl_pathv[i]);
        check(&input);
        input_close(&input);
    }
    globfree(&found);
}

static void rewrite_key(const input_file *input)
{
    zkey key;
    zkey_contributions list;
    expect_ok(zkey_read(&key, input, &error));
    expect_ok(zkey_contributions_read(&list, &key, &error));
    uint8_t *encoded = malloc(zkey_contributions_write(NULL, &list, key.curve));
    key.contributions = (section){encoded, zkey_contributions_write(encoded, &list, key.curve)};
    container_layout layout;
    zkey_lay_out(&layout, &key);
    expect_bytes(&layout, input);
    free(encoded);
    free(list.records);
}

static void rewrite_ptau(const input_file *input)
{
    ptau file;
    ptau_contributions list;
    expect_ok(ptau_read(&file, input, &error));
    if (file.prepared)
        expect_ok(ptau_check_prepared(&file, &error));
    else
        expect_refusal(ptau_check_prepared(&file, &error), "not prepared");
    expect_ok(ptau_contributions_read(&list, &file, &error));
    assert_int_equal(list.count, ptau_contribution_count(&file));
    if (list.count > 0) {
        const ptau_contribution *last = &list.records[list.count - 1];
        const size_t g1 = file.curve->g1.point_bytes, g2 = file.curve->g2.point_bytes;
        assert_memory_equal(last->tau1, file.sections[PTAU_TAU_G1].data + g1, g1);
        assert_memory_equal(last->tau2, file.sections[PTAU_TAU_G2].data + g2, g2);
        assert_memory_equal(last->alpha1, file.sections[PTAU_ALPHA_TAU].data, g1);
        assert_memory_equal(last->beta1, file.sections[PTAU_BETA_TAU].data, g1);
        assert_memory_equal(last->beta2, file.sections[PTAU_BETA_G2].data, g2);
    }
    uint8_t *encoded = malloc(ptau_contributions_write(NULL, &list, file.curve));
    file.sections[PTAU_CONTRIBUTIONS] =
        (section){encoded, ptau_contributions_write(encoded, &list, file.curve)};
    container_layout layout;
    ptau_lay_out(&layout, &file);
    expect_bytes(&layout, input);
    free(encoded);
    free(list.records);
}

static void rewrite_witness(const input_file *input)
{
    wtns witness;
    expect_ok(wtns_read(&witness, input, &error));
    container_layout layout;
    wtns_lay_out(&layout, &witness);
    expect_bytes(&layout, input);
}

static void every_fixture_is_written_as_it_was_read(void **state)
{
    (void)state;
    for_each_fixture("tests/fixtures/{groth16/*,formats}/*.zkey", 9, rewrite_key);
    for_each_fixture("tests/fixtures/ptau/*.ptau", 8, rewrite_ptau);
    for_each_fixture("tests/fixtures/{groth16/*,formats}/*.wtns", 8, rewrite_witness);
}

static void a_keys_contributions_are_read(void **state)
{
    (void)state;
    input_file input = copy_of(FIXTURES "contributed.zkey");
    zkey key;
    zkey_contributions list;
    expect_ok(zkey_read(&key, &input, &error));
    expect_ok(zkey_contributions_read(&list, &key, &error));
    assert_int_equal(list.count, 2);
    const contribution_origin *beacon = &list.records[0].origin, *last = &list.records[1].origin;
    assert_int_equal(beacon->type, CONTRIBUTION_BEACON);
    assert_int_equal(beacon->exponent, 10);
    assert_int_equal(beacon->beacon.size, 8);
    assert_int_equal(beacon->beacon.data[7], 0xef);
    assert_int_equal(last->type, CONTRIBUTION_SECRET);
    assert_int_equal(last->name.size, strlen("fixture"));
    assert_memory_equal(last->name.data, "fixture", last->name.size);
    assert_null(last->beacon.data);
    assert_memory_equal(list.records[1].delta1, key.delta1, key.curve->g1.point_bytes);
    free(list.records);
    input_close(&input);
}

static void bad_contributions_are_refused_but_the_key_is_read(void **state)
{
    (void)state;
    /* The first record's type follows the hash, the count, four points and the transcript. */
    enum { COUNT = 64, TYPE = COUNT + 4 + 3 * 64 + 128 + 64, LENGTH = TYPE + 4, TAG = TYPE + 8 };
    static const struct {
        size_t offset;
        uint32_t value;
        const char *words;
    } faults[] = {{COUNT, UINT32_MAX, "is too short"},
                  {COUNT, 2, "#2 is cut short"},
                  {COUNT, 0, "goes on after its 0 records"},
                  {TYPE, 2, "#1 is neither"},
                  {LENGTH, 1000, "#1 is cut short"},
                  {LENGTH, 5, "parameter that is cut short"},
                  {LENGTH, 0, "without its value"},
                  {TAG, 4, "unknown or out of order"},
                  {TAG, 0x00010002, "unknown or out of order"}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        input_file input = copy_of(FIXTURES "beacon.zkey");
        zkey key;
        zkey_contributions list;
        expect_ok(zkey_read(&key, &input, &error));
        overwrite_u32(key.contributions.data + faults[i].offset, faults[i].value);
        expect_ok(zkey_read(&key, &input, &error));
        expect_refusal(zkey_contributions_read(&list, &key, &error), faults[i].words);
        assert_null(list.records);
        input_close(&input);
    }
}

static void a_lower_power_truncates(void **state)
{
    (void)state;
    input_file input = copy_of("tests/fixtures/ptau/bn254_4.prepared.ptau");
    ptau file, cut;
    expect_ok(ptau_read(&file, &input, &error));
    assert_int_equal(ptau_prepared_bytes(&file), input.size);
    file.power = 2;
    expect_refusal(ptau_check_prepared(&file, &error), "section 12 (Lagrange bases) should have");
    container_layout layout;
    ptau_lay_out(&layout, &file);
    input_file made = written_to_memory(&layout);
    expect_ok(ptau_read(&cut, &made, &error));
    expect_ok(ptau_check_prepared(&cut, &error));
    assert_int_equal(cut.power, 2);
    assert_int_equal(cut.ceremony_power, 4);
    input_close(&made);
    input_close(&input);
}

static void a_long_body_is_written_in_parts(void **state)
{
    (void)state;
    enum { COUNT = 600000 };
    uint32_t *values = malloc((size_t)COUNT * SPLUG_SCALAR_BYTES);
    for (uint32_t i = 0; i < COUNT * 8; i++)
        values[i] = i;
    container_layout layout;
    wtns_lay_out(&layout, &(wtns){"", arith_curve_get(SPLUG_BN254), COUNT, (uint8_t *)values});
    input_file expected = written_to_memory(&layout);
    expect_bytes_at(&layout, 0, TO_FILE, &expected);
    expect_bytes_at(&layout, 0xffff, TO_DESCRIPTOR, &expected);
    assert_int_equal(container_write(&layout, "/dev/full", &error), SNARKPLUG_IO_FAILED);
    input_close(&expected);
    free(values);
}

static void the_coset_is_shifted_as_in_snarkjs(void **state)
{
    (void)state;
    for (uint32_t id = SPLUG_BN254; id <= SPLUG_BLS12_381; id++) {
        const arith_curve *curve = arith_curve_get(id);
        const fft_domain largest = fft_domain_of(curve, curve->two_adicity);
        const fft_domain half = fft_domain_of(curve, curve->two_adicity - 1);
        assert_memory_equal(largest.shift, (uint8_t[SPLUG_SCALAR_BYTES]){25}, SPLUG_SCALAR_BYTES);
        assert_memory_equal(half.shift, largest.root, SPLUG_SCALAR_BYTES);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_fixture_is_written_as_it_was_read),
        cmocka_unit_test(a_keys_contributions_are_read),
        cmocka_unit_test(bad_contributions_are_refused_but_the_key_is_read),
        cmocka_unit_test(a_lower_power_truncates),
        cmocka_unit_test(a_long_body_is_written_in_parts),
        cmocka_unit_test(the_coset_is_shifted_as_in_snarkjs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
