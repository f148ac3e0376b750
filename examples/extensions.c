/* Two products of polynomials, through the extensions "poly" and "word_ntt":
 *
 *     cc -I abi examples/extensions.c -ldl -o extensions
 *     ./extensions build/lib/snarkplug/cpu.so */
#include <splug_poly.h>
#include <splug_word_ntt.h>

#include <dlfcn.h>
#include <err.h>
#include <inttypes.h>
#include <stdio.h>

static const splug_table *table;
static splug_context *context;
static splug_lane *lane;
static splug_error error;

static void check(splug_status status)
{
    if (status != SPLUG_OK)
        errx(2, "%s: %s", table->name, error.text);
}

static const void *extension(const char *name, uint32_t version)
{
    const void *found = table->extension(name, version);
    if (!found)
        errx(2, "%s: has no extension %s", table->name, name);
    return found;
}

static splug_vector *upload(uint32_t type, uint32_t curve, const void *elements, uint64_t count)
{
    splug_vector *vector = NULL;
    const splug_vector_args shape = {sizeof shape, type, curve, count};
    check(table->vector_create(lane, &shape, &vector, &error));
    const splug_write_args write = {
        .size = sizeof write, .vector = vector, .count = count, .source = elements};
    check(table->write(lane, &write, &error));
    return vector;
}

static void download(const splug_vector *vector, void *elements, uint64_t count)
{
    const splug_read_args read = {
        .size = sizeof read, .vector = vector, .count = count, .target = elements};
    check(table->read(lane, &read, &error));
}

/* (1 + 2x + 3x^2)(4 + 5x) over BN254's scalars. A domain of 4 points holds its degree. */
static void multiply_scalars(void)
{
    const splug_poly_table *poly = extension(SPLUG_POLY_NAME, SPLUG_POLY_VERSION);
    uint64_t scalars[5][4] = {{1}, {2}, {3}, {4}, {5}};
    splug_vector *vector = upload(SPLUG_SCALARS, SPLUG_BN254, scalars, 5);

    const splug_factor factors[] = {
        {.size = sizeof *factors, .vector = vector, .offset = 0, .count = 3},
        {.size = sizeof *factors, .vector = vector, .offset = 3, .count = 2}};
    const splug_polymul_args product = {.size = sizeof product,
                                        .factors = factors,
                                        .factor_count = 2,
                                        .output = vector,
                                        .log2_size = 2};
    check(poly->polymul(lane, &product, &error));

    download(vector, scalars, 4);
    printf("poly: %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", scalars[0][0], scalars[1][0],
           scalars[2][0], scalars[3][0]);
    table->vector_free(vector);
}

/* (3x + 7x^255)(2x) = -14 + 6x^2 in ML-DSA's ring, modulo 8380417 and x^256 + 1. */
static void multiply_words(void)
{
    enum { N = 256 };
    const splug_word_ntt_table *words = extension(SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION);
    const splug_word_plan_args ring = {.size = sizeof ring,
                                       .modulus = 8380417,
                                       .type = SPLUG_WORDS_32,
                                       .log2_size = 8,
                                       .wrap = SPLUG_NEGACYCLIC,
                                       .order = SPLUG_BIT_REVERSED};
    splug_word_plan *plan = NULL;
    check(words->plan_create(context, &ring, &plan, &error));
    uint32_t factors[2 * N] = {[1] = 3, [N - 1] = 7, [N + 1] = 2};
    splug_vector *vector = upload(SPLUG_WORDS_32, 0, factors, 2 * N);

    const splug_word_transform_args both = {sizeof both, plan, vector, 0, 2, SPLUG_FORWARD, 0};
    const splug_word_multiply_args each = {sizeof each, plan, vector, 0, vector, N, vector, 0, N};
    const splug_word_transform_args back = {sizeof back, plan, vector, 0, 1, SPLUG_INVERSE, 0};
    check(words->transform(lane, &both, &error));
    check(words->multiply(lane, &each, &error));
    check(words->transform(lane, &back, &error));

    uint32_t product[4];
    download(vector, product, 4);
    printf("word_ntt: %" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu32 "\n", product[0], product[1],
           product[2], product[3]);
    table->vector_free(vector);
    words->plan_free(plan);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        errx(2, "usage: extensions PLUGIN.so");
    void *library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    splug_get_table_fn entry =
        library ? (splug_get_table_fn)dlsym(library, SPLUG_ENTRY_NAME) : NULL;
    if (!entry)
        errx(2, "%s", dlerror());
    table = entry(SPLUG_MAJOR);
    if (!table)
        errx(2, "%s: does not serve ABI %u", argv[1], SPLUG_MAJOR);
    check(table->init(NULL, &context, &error));
    check(table->lane_create(context, &lane, &error));

    multiply_scalars();
    multiply_words();

    table->lane_destroy(lane);
    table->destroy(context);
    return 0;
}
