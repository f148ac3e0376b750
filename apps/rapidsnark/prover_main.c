/* rapidsnark's `prover` command. */
#include "lib/base/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY = 1, WITNESS, PROOF, PUBLICS, ARGUMENTS };

typedef struct job {
    output_file proof_file;
    output_file public_file;
    snarkplug_engine *engine;
    snarkplug_key *key;
    snarkplug_proof *proof;
} job;

static snarkplug_status open_outputs(job *j, char **paths, snarkplug_error *error)
{
    for (int output = PROOF; output <= PUBLICS; output++)
        for (int other = KEY; other < output; other++)
            TRY(output_check_distinct(paths[output], paths[other], error));
    TRY(output_open(&j->proof_file, paths[PROOF], 0, error));
    return output_open(&j->public_file, paths[PUBLICS], 0, error);
}

static snarkplug_status prove(job *j, char **paths, snarkplug_error *error)
{
    const snarkplug_options options = {.size = sizeof options,
                                       .flags = SNARKPLUG_ENGINE_CATCH_SIGBUS};
    const snarkplug_key_args key = {.size = sizeof key, .zkey.path = paths[KEY]};
    const snarkplug_prove_args args = {
        .size = sizeof args, .witness.path = paths[WITNESS], .flags = SNARKPLUG_PROVE_COMPACT_JSON};
    TRY(snarkplug_engine_open(&options, &j->engine, error));
    TRY(snarkplug_key_load(j->engine, &key, &j->key, error));
    return snarkplug_prove(j->key, &args, &j->proof, error);
}

static snarkplug_status run(job *j, char **paths, snarkplug_error *error)
{
    TRY(open_outputs(j, paths, error));
    TRY(prove(j, paths, error));
    TRY(output_write(&j->proof_file, j->proof->proof_json, strlen(j->proof->proof_json), error));
    TRY(output_write(&j->public_file, j->proof->public_json, strlen(j->proof->public_json), error));
    TRY(output_commit(&j->public_file, error));
    return output_commit(&j->proof_file, error);
}

int main(int argc, char **argv)
{
    if (argc != ARGUMENTS) {
        fputs("Invalid number of parameters\n"
              "Usage: prover <circuit.zkey> <witness.wtns> <proof.json> <public.json>\n",
              stderr);
        return EXIT_FAILURE;
    }
    job j = {0};
    snarkplug_error error;
    const snarkplug_status status = run(&j, argv, &error);
    if (status != SNARKPLUG_OK)
        fprintf(stderr, "Error: %s\n", error.text);
    snarkplug_proof_free(j.proof);
    snarkplug_key_free(j.key);
    snarkplug_engine_close(j.engine);
    output_close(&j.proof_file);
    output_close(&j.public_file);
    return status == SNARKPLUG_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
