/* Prints a proof of KEY and the small witness on standard input, made through prover.h. */
#include <prover.h>
#include <snarkplug_rapidsnark.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    static char witness[1 << 20];
    char proof[4096];
    char publics[4096];
    char error[256];
    PROVER_SIZE proof_size = sizeof proof;
    PROVER_SIZE public_size = sizeof publics;
    const size_t witness_size = fread(witness, 1, sizeof witness, stdin);
    const int code =
        groth16_prover_zkey_file(argv[argc - 1], witness, witness_size, proof, &proof_size, publics,
                                 &public_size, error, sizeof error);
    (void)fprintf(code ? stderr : stdout, "%s\n", code ? error : proof);
    snarkplug_health health = {.size = sizeof health};
    return code || snarkplug_rapidsnark_health(&health, NULL) || health.proofs != 1;
}
