/* After a contribution, its secrets are nowhere in the process's memory.
 *
 * A beacon's secrets take the same path as random ones, and can be known. A child process works
 * them out and sends them with every bit inverted, so that the test itself never holds a copy. */
#include "lib/ceremony/challenge.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

/* The seed, the stream's key, and t, a, b and 1 / t in both forms. A key's d is t. */
enum { SECRETS = 2 + 2 * (PTAU_SECRETS + 1), EXPONENT = 10 };

static const uint8_t beacon[] = "a known value";
static uint64_t inverted[SECRETS][SCALAR_LIMBS];

static void work_out_secrets(void)
{
    const arith_curve *curve = arith_curve_get(SPLUG_BN254);
    uint8_t *seed = (uint8_t *)inverted[0];
    crypto_hash_sha256(seed, beacon, sizeof beacon);
    for (int i = 1; i < 1 << EXPONENT; i++)
        crypto_hash_sha256(seed, seed, SEED_BYTES);
    seeded_stream stream;
    stream_start(&stream, seed);
    memcpy(inverted[1], stream.key, sizeof stream.key);
    for (int i = 2; i < SECRETS; i += 2) {
        if (i < SECRETS - 2)
            stream_element(&stream, &curve->fr, inverted[i]);
        else
            field_invert(&curve->fr, inverted[i], inverted[2]);
        field_to_plain(&curve->fr, inverted[i + 1], inverted[i]);
    }
    for (int i = 0; i < SECRETS; i++)
        for (int k = 0; k < SCALAR_LIMBS; k++)
            inverted[i][k] = ~inverted[i][k];
}

static int learn_secrets(void **state)
{
    (void)state;
    int ends[2];
    if (pipe(ends) != 0)
        return 1;
    if (fork() == 0) {
        work_out_secrets();
        _exit(write(ends[1], inverted, sizeof inverted) != sizeof inverted);
    }
    wait(NULL);
    return read(ends[0], inverted, sizeof inverted) != sizeof inverted;
}

/* Counts the places in writable memory that hold two successive limbs of a secret. */
static int count_copies(void)
{
    int copies = 0;
    char line[512];
    FILE *maps = fopen("/proc/self/maps", "r");
    assert_non_null(maps);
    while (fgets(line, sizeof line, maps)) {
        void *start = NULL, *end = NULL;
        char access[5];
        if (sscanf(line, "%p-%p %4s", &start, &end, access) != 3 || strcmp(access, "rw-p") != 0)
            continue;
        for (const uint64_t *word = start; word + 1 < (const uint64_t *)end; word++)
            for (int i = 0; *word && i < SECRETS * (SCALAR_LIMBS - 1); i++) {
                const uint64_t *pair = &inverted[i % SECRETS][i / SECRETS];
                if (word[0] + pair[0] == UINT64_MAX && word[1] + pair[1] == UINT64_MAX) {
                    print_message("secret %d is in %s", i % SECRETS, line);
                    copies++;
                }
            }
    }
    fclose(maps);
    return copies;
}

static void contributions_leave_no_secret(void **state)
{
    (void)state;
    snarkplug_engine *engine = NULL;
    assert_int_equal(snarkplug_engine_open(NULL, &engine, NULL), SNARKPLUG_OK);
    snarkplug_contribute_args args = {.size = sizeof args,
                                      .input.path = "tests/fixtures/ptau/bn254_4.ptau",
                                      .output = "/dev/null",
                                      .beacon = beacon,
                                      .beacon_bytes = sizeof beacon,
                                      .beacon_exponent = EXPONENT};
    assert_int_equal(snarkplug_ptau_contribute(engine, &args, NULL, NULL), SNARKPLUG_OK);
    assert_int_equal(count_copies(), 0);
    args.input.path = "tests/fixtures/groth16/range_check/circuit.zkey";
    assert_int_equal(snarkplug_zkey_contribute(engine, &args, NULL, NULL), SNARKPLUG_OK);
    assert_int_equal(count_copies(), 0);
    snarkplug_engine_close(engine);
}

static void the_search_finds_a_copy(void **state)
{
    (void)state;
    static volatile uint64_t copy[2];
    copy[0] = ~inverted[0][0];
    copy[1] = ~inverted[0][1];
    assert_true(copy[0] != 0 && count_copies() > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(contributions_leave_no_secret),
                                       cmocka_unit_test(the_search_finds_a_copy)};
    return cmocka_run_group_tests(tests, learn_secrets, NULL);
}
