/* Prints a proof of KEY and WITNESS, made through snarkplug.h. */
#include <snarkplug.h>
#include <splug.h>
#include <stdio.h>

_Static_assert(SPLUG_MAJOR == 1, "the plugin ABI's headers are installed too");

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const snarkplug_key_args load = {.size = sizeof load, .zkey.path = argv[1]};
    const snarkplug_prove_args prove = {.size = sizeof prove, .witness.path = argv[2]};
    snarkplug_engine *engine = NULL;
    snarkplug_key *key = NULL;
    snarkplug_proof *proof = NULL;
    snarkplug_error error;
    const int failed = snarkplug_engine_open(NULL, &engine, &error) ||
                       snarkplug_key_load(engine, &load, &key, &error) ||
                       snarkplug_prove(key, &prove, &proof, &error);
    (void)fprintf(failed ? stderr : stdout, "%s\n", failed ? error.text : proof->proof_json);
    snarkplug_proof_free(proof);
    snarkplug_key_free(key);
    snarkplug_engine_close(engine);
    return failed;
}
