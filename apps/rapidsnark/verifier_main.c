/* rapidsnark's `verifier` command. */
#include "lib/base/process.h"

#include <snarkplug.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    process_prepare();
    if (argc != 4) {
        fputs("Invalid number of parameters:\n"
              "Usage: verifier <verification_key.json> <inputs.json> <proof.json>\n",
              stderr);
        return EXIT_FAILURE;
    }
    const snarkplug_verify_args args = {.size = sizeof args,
                                        .verification_key.path = argv[1],
                                        .publics.path = argv[2],
                                        .proof.path = argv[3]};
    snarkplug_error error;
    const snarkplug_status status = snarkplug_verify(&args, &error);
    if (status == SNARKPLUG_OK)
        fputs("Result: Valid proof\n", stderr);
    else if (status == SNARKPLUG_INVALID_PROOF)
        fputs("Result: Invalid proof\n", stderr);
    else
        fprintf(stderr, "Error: %s\n", error.text);
    return status == SNARKPLUG_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
