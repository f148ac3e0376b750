/* Proves from many threads over several keys, and fails on any failure, retry, fallback or growth
 * of memory. It uses the public library alone; the SNARKPLUG_ variables choose the plugin.
 *
 *     soak PROOFS THREADS KEY.zkey WITNESS.wtns VERIFICATION_KEY.json [KEY.zkey ...]... */
#include "support/clock.h"

#include <inttypes.h>
#include <malloc.h>
#include <pthread.h>
#include <snarkplug.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_KEYS = 16, MAX_THREADS = 256, SAMPLES = 5 };

/* Between the second sample and the last. The first may come before every lane has met every key,
 * and the allocator's arenas take a while to fill. So resident memory is only a coarse check. The
 * heap's own count is exact once the threads have ended and the lanes are wiped, and is held to
 * half of the smallest block a proof. A GPU's driver keeps caches of its own there. */
#define ALLOWED_HOST_GROWTH (UINT64_C(32) << 20)
#define ALLOWED_DRIVER_GROWTH (UINT64_C(1) << 20)
enum { ALLOWED_HEAP_GROWTH_PER_PROOF = 16 };

typedef struct sample {
    uint64_t device, host, heap;
} sample;

static snarkplug_engine *engine;
static snarkplug_key *keys[MAX_KEYS];
static char **files;
static size_t key_count;
static uint64_t total, round_end;
static atomic_uint_fast64_t next, invalid;
static sample samples[SAMPLES];

static snarkplug_health health(void)
{
    snarkplug_health h = {.size = sizeof h};
    snarkplug_engine_health(engine, &h, NULL);
    return h;
}

/* Without the pages of mapped files, which come and go with the witnesses. */
static uint64_t private_bytes(void)
{
    unsigned long size = 0, resident = 0, shared = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || fscanf(file, "%lu %lu %lu", &size, &resident, &shared) != 3)
        abort();
    fclose(file);
    return (uint64_t)(resident - shared) * (uint64_t)sysconf(_SC_PAGESIZE);
}

/* The proof is checked again from its text, against the key that snarkjs exported. */
static bool prove_and_verify(size_t k, snarkplug_error *error)
{
    const snarkplug_prove_args args = {.size = sizeof args, .witness.path = files[3 * k + 1]};
    snarkplug_proof *proof = NULL;
    if (snarkplug_prove(keys[k], &args, &proof, error) != SNARKPLUG_OK)
        return false;
    const snarkplug_verify_args check = {sizeof check,
                                         {.path = files[3 * k + 2]},
                                         {NULL, proof->public_json, strlen(proof->public_json)},
                                         {NULL, proof->proof_json, strlen(proof->proof_json)}};
    const bool valid = snarkplug_verify(&check, error) == SNARKPLUG_OK;
    snarkplug_proof_free(proof);
    return valid;
}

static void *work(void *unused)
{
    for (uint64_t i; (i = next++) < round_end;) {
        snarkplug_error error;
        if (!prove_and_verify(i % key_count, &error) && invalid++ < 10)
            fprintf(stderr, "proof %" PRIu64 ": %s\n", i, error.text);
    }
    return unused;
}

static sample run_round(uint64_t end, size_t thread_count)
{
    next = round_end;
    round_end = end;
    pthread_t threads[MAX_THREADS];
    for (size_t i = 0; i < thread_count; i++)
        if (pthread_create(&threads[i], NULL, work, NULL) != 0)
            abort();
    for (size_t i = 0; i < thread_count; i++)
        pthread_join(threads[i], NULL);
    const uint64_t resident = private_bytes();
    snarkplug_engine_wipe(engine, NULL);
    const struct mallinfo2 heap = mallinfo2();
    return (sample){health().memory_in_use, resident, heap.uordblks + heap.hblkhd};
}

static snarkplug_status load_keys(snarkplug_error *error)
{
    snarkplug_status status = snarkplug_engine_open(NULL, &engine, error);
    for (size_t k = 0; k < key_count && status == SNARKPLUG_OK; k++) {
        const snarkplug_key_args args = {
            .size = sizeof args, .zkey.path = files[3 * k], .flags = SNARKPLUG_KEY_OFTEN};
        status = snarkplug_key_load(engine, &args, &keys[k], error);
    }
    return status;
}

static bool report(double seconds)
{
    const snarkplug_health h = health();
    printf("%s on %s: %" PRIu64 " proofs in %.1f s, %.0f a second\n", h.plugin, h.device_name,
           h.proofs, seconds, (double)h.proofs / seconds);
    printf("invalid %" PRIu64 ", retries %" PRIu64 ", fallbacks %" PRIu64 ", devices lost %u\n",
           (uint64_t)invalid, h.retries, h.fallbacks, h.devices_lost);
    for (int i = 0; i < SAMPLES; i++)
        printf("%3d%%: device %.1f MiB, host %.1f MiB, heap %" PRIu64 " bytes\n",
               100 * (i + 1) / SAMPLES, (double)samples[i].device / 0x1p20,
               (double)samples[i].host / 0x1p20, samples[i].heap);
    const sample *early = &samples[1], *last = &samples[SAMPLES - 1];
    const uint64_t heap_growth = total * (SAMPLES - 2) / SAMPLES * ALLOWED_HEAP_GROWTH_PER_PROOF +
                                 (strcmp(h.plugin, "cpu") == 0 ? 0 : ALLOWED_DRIVER_GROWTH);
    const bool flat = last->heap <= early->heap + heap_growth && last->device <= early->device &&
                      last->host <= early->host + ALLOWED_HOST_GROWTH;
    return flat && h.proofs == total && !invalid && !h.retries && !h.fallbacks && !h.devices_lost;
}

int main(int argc, char **argv)
{
    const bool shaped = argc >= 6 && argc % 3 == 0 && argc <= 3 + 3 * MAX_KEYS;
    total = shaped ? strtoull(argv[1], NULL, 10) : 0;
    const size_t thread_count = shaped ? strtoul(argv[2], NULL, 10) : 0;
    if (total < SAMPLES || thread_count < 1 || thread_count > MAX_THREADS) {
        fputs("usage: soak PROOFS THREADS (KEY.zkey WITNESS.wtns VERIFICATION_KEY.json)...\n",
              stderr);
        return 2;
    }
    files = argv + 3;
    key_count = (size_t)argc / 3 - 1;
    snarkplug_error error;
    const snarkplug_status status = load_keys(&error);
    if (status != SNARKPLUG_OK) {
        fprintf(stderr, "%s\n", error.text);
        return status == SNARKPLUG_NO_DEVICE ? 77 : 2;
    }
    const uint64_t begun = clock_nanoseconds();
    for (uint64_t i = 0; i < SAMPLES; i++)
        samples[i] = run_round(total * (i + 1) / SAMPLES, thread_count);
    const bool passed = report((double)(clock_nanoseconds() - begun) / 1e9);
    puts(passed ? "passed" : "FAILED");
    for (size_t k = 0; k < key_count; k++)
        snarkplug_key_free(keys[k]);
    snarkplug_engine_close(engine);
    return passed ? 0 : 1;
}
