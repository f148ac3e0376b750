/* The calls with which `prove` looks at its files before it loads the key. */
#include "tests/library/harness.h"

static uint32_t kind_of(snarkplug_source file)
{
    uint32_t kind = 77;
    assert_ok(snarkplug_file_identify(&file, &kind, &last_error));
    return kind;
}

static void files_are_known_by_their_first_bytes(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    assert_int_equal(kind_of(blob_source(c.zkey, NULL)), SNARKPLUG_KIND_ZKEY);
    assert_int_equal(kind_of(blob_source(c.wtns, NULL)), SNARKPLUG_KIND_WTNS);
    assert_int_equal(kind_of((snarkplug_source){.path = "tests/fixtures/ptau/bn254_4.ptau"}),
                     SNARKPLUG_KIND_PTAU);
    assert_int_equal(kind_of(blob_source(c.proof, NULL)), SNARKPLUG_KIND_OTHER);
    assert_int_equal(kind_of((snarkplug_source){NULL, "zkey", 3}), SNARKPLUG_KIND_OTHER);
    uint32_t kind;
    assert_refused(snarkplug_file_identify(&(snarkplug_source){.path = "none"}, &kind, &last_error),
                   SNARKPLUG_IO_FAILED, "none: cannot open");
    assert_int_equal(snarkplug_file_identify(NULL, &kind, NULL), SNARKPLUG_BAD_ARGUMENT);
    assert_int_equal(snarkplug_file_identify(NULL, NULL, NULL), SNARKPLUG_BAD_ARGUMENT);
}

static snarkplug_status fits(blob key_file, blob witness_file)
{
    const snarkplug_source key = blob_source(key_file, "my.zkey");
    const snarkplug_source witness = blob_source(witness_file, "my.wtns");
    return snarkplug_witness_fits(&key, &witness, &last_error);
}

static void a_witness_fits_only_its_own_key(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    assert_ok(fits(c.zkey, c.wtns));
    assert_refused(fits(c.zkey, fixture("all_public").wtns), SNARKPLUG_WITNESS_LENGTH,
                   "my.wtns has 4 wires");
    assert_refused(fits(c.zkey, fixture("range_check_bls12381").wtns), SNARKPLUG_BAD_INPUT,
                   "my.zkey is for bn254");
    assert_refused(fits(c.wtns, c.wtns), SNARKPLUG_BAD_INPUT, "expected a proving key");
    assert_int_equal(snarkplug_witness_fits(NULL, NULL, NULL), SNARKPLUG_BAD_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(files_are_known_by_their_first_bytes),
        HOST_TEST(a_witness_fits_only_its_own_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
