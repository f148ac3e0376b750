/* test_cuda_threads PLUGIN MEMORY
 *
 * Many threads use one engine on the emulator: they prove with shared keys on two curves, load and
 * free keys of their own, prepare, trim and ask for its health. Every result must be right, with no
 * retry, within the budget. ThreadSanitizer finds the rest. */
#include "tests/emulator/emulator.h"
#include "tests/faults/scenarios.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { THREADS = 16, ROUNDS = 4, KEYS = 3 };

static const circuit_files *const circuits[KEYS] = {&no_public, &all_public, &range_check_bls12381};
static snarkplug_engine *engine;
static snarkplug_key *keys[KEYS];
static char folder[PATH_MAX];

static void require(bool condition, const char *otherwise)
{
    if (condition)
        return;
    fprintf(stderr, "%s\n", otherwise);
    _exit(1);
}

static void prove_shared(size_t which)
{
    const snarkplug_prove_args args = {.size = sizeof args,
                                       .witness.path = circuits[which]->witness};
    snarkplug_proof *proof;
    snarkplug_error error;
    require(snarkplug_prove(keys[which], &args, &proof, &error) == SNARKPLUG_OK, error.text);
    require(proof_is_valid(circuits[which], proof), "a proof is invalid");
    snarkplug_proof_free(proof);
}

static void run_own_scenario(size_t thread)
{
    static const char *const names[] = {"once", "often", "split", "prepare"};
    char output[PATH_MAX + 32];
    snprintf(output, sizeof output, "%s/%zu.ptau", folder, thread);
    session s = {
        .scenario = scenario_named(names[thread / ROUNDS % 4]), .output = output, .engine = engine};
    snarkplug_error error;
    for (size_t i = 0; i < MAX_STEPS && s.scenario->steps[i]; i++)
        require(s.scenario->steps[i](&s, &error) == SNARKPLUG_OK, error.text);
    snarkplug_key_free(s.key);
    require(session_end(&s), "a result is wrong");
}

static void check_health(void)
{
    snarkplug_health health = {.size = sizeof health};
    snarkplug_error error;
    require(snarkplug_engine_health(engine, &health, &error) == SNARKPLUG_OK, error.text);
    require(health.retries + health.failures + health.devices_lost == 0, "a proof went wrong");
    require(health.memory_peak <= health.memory_budget, "the budget was passed");
}

static void *work(void *number)
{
    const size_t thread = *(const size_t *)number;
    for (size_t round = 0; round < ROUNDS; round++) {
        if (round == thread % ROUNDS)
            run_own_scenario(thread);
        prove_shared((thread + round) % KEYS);
        check_health();
    }
    require(!emulator_context_is_current(), "the plugin's context is still current");
    return NULL;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const snarkplug_options options = {.size = sizeof options,
                                       .plugin = argv[1],
                                       .memory = argv[2],
                                       .devices = "all",
                                       .threads = 3};
    snarkplug_error error;
    require(snarkplug_engine_open(&options, &engine, &error) == SNARKPLUG_OK, error.text);
    for (size_t i = 0; i < KEYS; i++) {
        const snarkplug_key_args args = {.size = sizeof args,
                                         .zkey.path = circuits[i]->key,
                                         .flags = i < 2 ? SNARKPLUG_KEY_OFTEN : 0};
        require(snarkplug_key_load(engine, &args, &keys[i], &error) == SNARKPLUG_OK, error.text);
    }
    snprintf(folder, sizeof folder, "%s/snarkplug.XXXXXX", P_tmpdir);
    require(mkdtemp(folder), "no folder for the outputs");

    pthread_t threads[THREADS];
    size_t numbers[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        numbers[i] = i;
        require(pthread_create(&threads[i], NULL, work, &numbers[i]) == 0, "no thread");
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);

    for (size_t i = 0; i < KEYS; i++)
        snarkplug_key_free(keys[i]);
    snarkplug_engine_close(engine);
    require(emulator_live_objects() == 0, "something is left on the device");
    require(rmdir(folder) == 0, "a partial file is left");
    return 0;
}
