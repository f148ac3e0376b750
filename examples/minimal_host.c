/* A whole Groth16 prover on the plugin ABI, with nothing else of snarkplug's:
 *
 *     cc -I abi examples/minimal_host.c -lgmp -ldl -o minimal_host
 *     ./minimal_host build/lib/snarkplug/cpu.so circuit.zkey witness.wtns > proof.json
 *
 * It shows the calls. Unlike libsnarkplug it trusts the key, verifies nothing and wipes nothing. */
#include <splug.h>

#include <dlfcn.h>
#include <err.h>
#include <fcntl.h>
#include <gmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

/* ---- The files -------------------------------------------------------------------------- */

enum { SECTIONS = 10, RECORD_BYTES = 12 + SPLUG_SCALAR_BYTES, MAX_POINT_BYTES = 192 };

typedef struct container {
    const char *path;
    const uint8_t *data[SECTIONS];
    uint64_t bytes[SECTIONS];
} container;

/* The key's sets of bases. Those from ALPHA on are single points of the header. */
enum { A, B1, B2, C, H, ALPHA, BETA1, BETA2, GAMMA2, DELTA1, DELTA2, SETS };

typedef struct zkey {
    uint32_t curve, wires, publics, rows;
    mpz_t q, r;
    const uint8_t *records; /* Matrix, row, wire and coefficient. */
    uint32_t record_count;
    splug_base_set sets[SETS];
} zkey;

static uint32_t u32_at(const uint8_t *bytes)
{
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static container map_container(const char *path, const char *magic)
{
    struct stat file;
    const int fd = open(path, O_RDONLY);
    if (fd < 0 || fstat(fd, &file) != 0)
        err(2, "%s", path);
    const size_t size = (size_t)file.st_size;
    const uint8_t *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    if (bytes == MAP_FAILED || size < 12 || memcmp(bytes, magic, 4) != 0)
        errx(2, "%s: not a .%s file", path, magic);

    container c = {.path = path};
    uint64_t length = 0;
    for (size_t at = 12; size - at >= 12; at += 12 + length) {
        const uint32_t type = u32_at(bytes + at);
        memcpy(&length, bytes + at + 4, sizeof length);
        if (length > size - at - 12)
            errx(2, "%s: cut short", path);
        if (type < SECTIONS) {
            c.data[type] = bytes + at + 12;
            c.bytes[type] = length;
        }
    }
    return c;
}

static const uint8_t *section(const container *c, unsigned type, uint64_t least_bytes)
{
    if (!c->data[type] || c->bytes[type] < least_bytes)
        errx(2, "%s: section %u is missing or too short", c->path, type);
    return c->data[type];
}

static void read_zkey(zkey *key, const char *path)
{
    const container file = map_container(path, "zkey");
    if (u32_at(section(&file, 1, 4)) != 1)
        errx(2, "%s: not a Groth16 key", path);
    key->curve = u32_at(section(&file, 2, 4)) == 32 ? SPLUG_BN254 : SPLUG_BLS12_381;
    const size_t fq_bytes = SPLUG_FQ_BYTES(key->curve);
    const uint8_t *header = section(&file, 2, 52 + 19 * fq_bytes);
    mpz_inits(key->q, key->r, NULL);
    mpz_import(key->q, fq_bytes, -1, 1, 0, 0, header + 4);
    mpz_import(key->r, SPLUG_SCALAR_BYTES, -1, 1, 0, 0, header + 8 + fq_bytes);
    key->wires = u32_at(header + 40 + fq_bytes);
    key->publics = u32_at(header + 44 + fq_bytes);
    key->rows = u32_at(header + 48 + fq_bytes);
    key->record_count = u32_at(section(&file, 4, 4));
    key->records = section(&file, 4, 4 + (uint64_t)key->record_count * RECORD_BYTES) + 4;

    /* The sections lie in the file just as the ABI wants them. */
    const uint64_t counts[] = {key->wires, key->wires, key->wires, key->wires - key->publics - 1,
                               key->rows};
    const uint8_t *header_point = header + 52 + fq_bytes;
    for (unsigned i = 0; i < SETS; i++) {
        const uint32_t group =
            i == B2 || i == BETA2 || i == GAMMA2 || i == DELTA2 ? SPLUG_G2 : SPLUG_G1;
        const size_t point_bytes = SPLUG_POINT_BYTES(key->curve, group);
        splug_base_set *set = &key->sets[i];
        *set = (splug_base_set){sizeof *set, group, i == H ? C : i, header_point, 1, 0};
        if (i < ALPHA) {
            set->count = counts[i];
            set->points = section(&file, 5 + i, set->count * point_bytes);
        } else {
            header_point += point_bytes;
        }
    }
}

/* Leaves Montgomery form and prints in decimal. */
static void print_coordinate(const zkey *key, const char *before, const uint8_t *point, size_t i)
{
    const size_t bytes = SPLUG_FQ_BYTES(key->curve);
    mpz_t value;
    mpz_t unscale;
    mpz_inits(value, unscale, NULL);
    mpz_import(value, bytes, -1, 1, 0, 0, point + i * bytes);
    mpz_setbit(unscale, 8 * bytes);
    mpz_invert(unscale, unscale, key->q);
    mpz_mul(value, value, unscale);
    mpz_mod(value, value, key->q);
    gmp_printf("%s\"%Zd\"", before, value);
    mpz_clears(value, unscale, NULL);
}

static void print_proof(const zkey *key, const uint8_t *a, const uint8_t *b, const uint8_t *c)
{
    print_coordinate(key, "{\"pi_a\": [", a, 0);
    print_coordinate(key, ", ", a, 1);
    print_coordinate(key, ", \"1\"],\n \"pi_b\": [[", b, 0);
    print_coordinate(key, ", ", b, 1);
    print_coordinate(key, "], [", b, 2);
    print_coordinate(key, ", ", b, 3);
    print_coordinate(key, "], [\"1\", \"0\"]],\n \"pi_c\": [", c, 0);
    print_coordinate(key, ", ", c, 1);
    printf(", \"1\"],\n \"protocol\": \"groth16\", \"curve\": \"%s\"}\n",
           key->curve == SPLUG_BN254 ? "bn128" : "bls12381");
}

/* ---- Scalars ---------------------------------------------------------------------------- */

static void export_scalar(uint8_t *bytes, const mpz_t value)
{
    memset(bytes, 0, SPLUG_SCALAR_BYTES);
    mpz_export(bytes, NULL, -1, 1, 0, 0, value);
}

/* snarkjs takes its roots from 5 on both curves, and has 25 stand in past the last of them. */
static void root_of_unity(const zkey *key, uint8_t *root, unsigned log2_order)
{
    mpz_t value;
    mpz_t exponent;
    mpz_init_set_ui(value, 5);
    mpz_init(exponent);
    mpz_sub_ui(exponent, key->r, 1);
    if (mpz_divisible_2exp_p(exponent, log2_order))
        mpz_fdiv_q_2exp(exponent, exponent, log2_order);
    else
        mpz_set_ui(exponent, 2);
    mpz_powm(value, value, exponent, key->r);
    export_scalar(root, value);
    mpz_clears(value, exponent, NULL);
}

static void random_scalar(const zkey *key, uint8_t *scalar)
{
    uint8_t wide[2 * SPLUG_SCALAR_BYTES];
    if (getrandom(wide, sizeof wide, 0) != sizeof wide)
        err(2, "getrandom");
    mpz_t value;
    mpz_init(value);
    mpz_import(value, sizeof wide, -1, 1, 0, 0, wide);
    mpz_mod(value, value, key->r);
    export_scalar(scalar, value);
    mpz_clear(value);
}

/* ---- The plugin ------------------------------------------------------------------------- */

static const splug_table *table;
static splug_context *context;
static splug_lane *lane;
static splug_error error;

static void check(splug_status status)
{
    if (status != SPLUG_OK)
        errx(2, "%s: %s", table->name, error.text);
}

static void open_plugin(const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    splug_get_table_fn entry =
        library ? (splug_get_table_fn)dlsym(library, SPLUG_ENTRY_NAME) : NULL;
    if (!entry)
        errx(2, "%s", dlerror());
    table = entry(SPLUG_MAJOR);
    if (!table)
        errx(2, "%s: does not serve ABI %u", path, SPLUG_MAJOR);
    check(table->init(NULL, &context, &error));
    check(table->lane_create(context, &lane, &error));
}

static splug_vector *make_vector(const zkey *key, const void *scalars, uint64_t count)
{
    splug_vector *vector = NULL;
    const splug_vector_args shape = {.size = sizeof shape, .curve = key->curve, .count = count};
    check(table->vector_create(lane, &shape, &vector, &error));
    const splug_write_args write = {
        .size = sizeof write, .vector = vector, .count = count, .source = scalars};
    if (scalars)
        check(table->write(lane, &write, &error));
    return vector;
}

/* The records stay where they are: a counting sort gives their order by row. */
static splug_matrix *load_matrix(const zkey *key, uint32_t which)
{
    uint64_t *starts = calloc(key->rows + (size_t)2, sizeof *starts);
    uint32_t *order = calloc(key->record_count + (size_t)1, sizeof *order);
    if (!starts || !order)
        err(2, "calloc");
    for (uint32_t i = 0; i < key->record_count; i++) {
        const uint8_t *record = key->records + (size_t)i * RECORD_BYTES;
        if (u32_at(record + 4) >= key->rows)
            errx(2, "record %u of the key has no such row", i);
        starts[u32_at(record + 4) + 2] += u32_at(record) == which;
    }
    for (uint32_t row = 0; row < key->rows; row++)
        starts[row + 2] += starts[row + 1];
    for (uint32_t i = 0; i < key->record_count; i++) {
        const uint8_t *record = key->records + (size_t)i * RECORD_BYTES;
        if (u32_at(record) == which)
            order[starts[u32_at(record + 4) + 1]++] = i;
    }
    const splug_matrix_args args = {.size = sizeof args,
                                    .curve = key->curve,
                                    .flags = SPLUG_LOAD_BORROW,
                                    .row_count = key->rows,
                                    .column_count = key->wires,
                                    .record_count = key->record_count,
                                    .row_starts = starts,
                                    .order = order,
                                    .columns = key->records + 8,
                                    .column_stride = RECORD_BYTES,
                                    .coefficients = key->records + 12,
                                    .coefficient_stride = RECORD_BYTES,
                                    .form = SPLUG_MONTGOMERY_SQUARED};
    splug_matrix *matrix = NULL;
    check(table->matrix_load(context, &args, &matrix, &error));
    free(starts);
    free(order);
    return matrix;
}

static void load_bases(const zkey *key, const splug_base_set *sets, size_t count,
                       splug_bases **bases)
{
    const splug_bases_args args = {sizeof args, key->curve, SPLUG_LOAD_BORROW, sets, count};
    check(table->bases_load(context, &args, bases, &error));
}

/* ---- The proof -------------------------------------------------------------------------- */

/* A * B - C on the coset. */
static splug_vector *make_h(const zkey *key, const splug_vector *witness)
{
    splug_vector *values[2];
    for (uint32_t i = 0; i < 2; i++) {
        splug_matrix *matrix = load_matrix(key, i);
        values[i] = make_vector(key, NULL, key->rows);
        const splug_gather_args gather = {sizeof gather, matrix, witness, values[i]};
        check(table->gather(lane, &gather, &error));
        table->matrix_free(matrix);
    }
    const unsigned log2_size = (unsigned)__builtin_ctz(key->rows);
    uint8_t root[SPLUG_SCALAR_BYTES];
    uint8_t shift[SPLUG_SCALAR_BYTES];
    root_of_unity(key, root, log2_size);
    root_of_unity(key, shift, log2_size + 1);
    const splug_quotient_args quotient = {.size = sizeof quotient,
                                          .a = values[0],
                                          .b = values[1],
                                          .output = values[0],
                                          .root = root,
                                          .shift = shift,
                                          .log2_size = log2_size};
    check(table->quotient(lane, &quotient, &error));
    table->vector_free(values[1]);
    return values[0];
}

static splug_msm_term term(const splug_bases *bases, const splug_vector *scalars, uint64_t offset,
                           uint64_t count)
{
    return (splug_msm_term){sizeof(splug_msm_term), bases, 0, scalars, offset, count};
}

static void run_jobs(const splug_msm_job *jobs, size_t count)
{
    const splug_msm_args args = {.size = sizeof args, .jobs = jobs, .job_count = count};
    check(table->msm(lane, &args, &error));
}

/* With random r and s:  A = alpha + sum + r * delta,  B = beta + sum + s * delta,  and
 * C = sums + s * A + r * (B in G1, before its blinding). */
static void prove(const zkey *key, splug_bases *const *bases, const splug_vector *witness)
{
    enum { ONE, S, R, FACTORS };
    uint8_t factors[FACTORS][SPLUG_SCALAR_BYTES] = {[ONE] = {1}};
    random_scalar(key, factors[R]);
    random_scalar(key, factors[S]);
    splug_vector *blinding = make_vector(key, factors, FACTORS);
    splug_vector *h = make_h(key, witness);

    const splug_msm_term terms[4][3] = {
        {term(bases[C], witness, key->publics + 1, key->sets[C].count),
         term(bases[H], h, 0, key->rows)},
        {term(bases[A], witness, 0, key->wires), term(bases[ALPHA], blinding, ONE, 1),
         term(bases[DELTA1], blinding, R, 1)},
        {term(bases[B1], witness, 0, key->wires), term(bases[BETA1], blinding, ONE, 1)},
        {term(bases[B2], witness, 0, key->wires), term(bases[BETA2], blinding, ONE, 1),
         term(bases[DELTA2], blinding, S, 1)}};
    const size_t g1_bytes = SPLUG_POINT_BYTES(key->curve, SPLUG_G1);
    uint8_t sums[FACTORS * MAX_POINT_BYTES]; /* In G1, in the order of the factors. */
    uint8_t b[MAX_POINT_BYTES];
    uint8_t c[MAX_POINT_BYTES];
    const splug_msm_job jobs[] = {
        {sizeof *jobs, key->curve, SPLUG_G1, terms[0], 2, sums + ONE * g1_bytes},
        {sizeof *jobs, key->curve, SPLUG_G1, terms[1], 3, sums + S * g1_bytes},
        {sizeof *jobs, key->curve, SPLUG_G1, terms[2], 2, sums + R * g1_bytes},
        {sizeof *jobs, key->curve, SPLUG_G2, terms[3], 3, b}};
    run_jobs(jobs, 4);

    splug_bases *parts = NULL;
    load_bases(key, &(splug_base_set){sizeof(splug_base_set), SPLUG_G1, 0, sums, FACTORS, 0}, 1,
               &parts);
    const splug_msm_term last = term(parts, blinding, 0, FACTORS);
    run_jobs(&(splug_msm_job){sizeof *jobs, key->curve, SPLUG_G1, &last, 1, c}, 1);
    print_proof(key, sums + S * g1_bytes, b, c);

    table->bases_free(parts);
    table->vector_free(h);
    table->vector_free(blinding);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        errx(2, "usage: minimal_host PLUGIN.so KEY.zkey WITNESS.wtns > PROOF.json");
    zkey key;
    read_zkey(&key, argv[2]);
    const container wtns = map_container(argv[3], "wtns");
    if (wtns.bytes[2] != (uint64_t)key.wires * SPLUG_SCALAR_BYTES)
        errx(2, "%s: does not have the key's %u wires", argv[3], key.wires);

    open_plugin(argv[1]);
    splug_bases *bases[SETS];
    load_bases(&key, key.sets, SETS, bases);
    splug_vector *witness = make_vector(&key, wtns.data[2], key.wires);
    prove(&key, bases, witness);

    table->vector_free(witness);
    for (unsigned i = 0; i < SETS; i++)
        table->bases_free(bases[i]);
    table->lane_destroy(lane);
    table->destroy(context);
    mpz_clears(key.q, key.r, NULL);
    if (fflush(stdout) != 0)
        err(2, "standard output");
    return 0;
}
