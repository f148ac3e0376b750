/* rapidsnark's `prover` command. */
#include "lib/base/output.h"
#include "lib/base/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY = 1, WITNESS, PROOF, PUBLICS, ARGUMENTS };

typedef struct prover_state {
    output_file proof_file;
    output_file public_file;
    snarkplug_engine *engine;
    snarkplug_key *key;
    snarkplug_proof *proof;
} prover_state;

static snarkplug_status open_outputs(prover_state *state, char **paths, snarkplug_error *error)
{
    for (int output = PROOF; output <= PUBLICS; output++)
        for (int other = KEY; other < output; other++)
            TRY(output_check_distinct(paths[output], paths[other], error));
    TRY(output_open(&state->proof_file, paths[PROOF], 0, error));
    return output_open(&state->public_file, paths[PUBLICS], 0, error);
}

static snarkplug_status prove(prover_state *state, char **paths, snarkplug_error *error)
{
    const snarkplug_key_args key = {.size = sizeof key, .zkey.path = paths[KEY]};
    const snarkplug_prove_args args = {
        .size = sizeof args, .witness.path = paths[WITNESS], .flags = SNARKPLUG_PROVE_COMPACT_JSON};
    TRY(snarkplug_engine_open(NULL, &state->engine, error));
    TRY(snarkplug_key_load(state->engine, &key, &state->key, error));
    return snarkplug_prove(state->key, &args, &state->proof, error);
}

static snarkplug_status run(prover_state *state, char **paths, snarkplug_error *error)
{
    TRY(open_outputs(state, paths, error));
    TRY(prove(state, paths, error));
    TRY(output_write(&state->proof_file, state->proof->proof_json, strlen(state->proof->proof_json),
                     error));
    TRY(output_write(&state->public_file, state->proof->public_json,
                     strlen(state->proof->public_json), error));
    return output_commit_pair(&state->public_file, &state->proof_file, error);
}

int main(int argc, char **argv)
{
    process_prepare();
    if (argc != ARGUMENTS) {
        fputs("Invalid number of parameters\n"
              "Usage: prover <circuit.zkey> <witness.wtns> <proof.json> <public.json>\n",
              stderr);
        return EXIT_FAILURE;
    }
    prover_state state = {0};
    snarkplug_error error;
    const snarkplug_status status = run(&state, argv, &error);
    if (status != SNARKPLUG_OK)
        fprintf(stderr, "Error: %s\n", error.text);
    snarkplug_proof_free(state.proof);
    snarkplug_key_free(state.key);
    snarkplug_engine_close(state.engine);
    output_close(&state.proof_file);
    output_close(&state.public_file);
    return status == SNARKPLUG_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
