/* rapidsnark's proving interface, served by snarkplug. The SNARKPLUG_ variables configure it.
 *
 * Any thread may call. A call that fails writes one line to `error`, cut to `error_size` with its
 * NUL; `error` may be NULL. Every proof is verified before it is returned.
 *
 * Proving writes two JSON texts. On entry `*proof_size` and `*public_size` are the buffers' sizes.
 * On success the texts end in NUL, and the sizes become their lengths without it. If either buffer
 * is short, nothing is written to them, and both sizes become what the same call needs, NUL
 * included, however its next proof is blinded. */
#ifndef SNARKPLUG_RAPIDSNARK_PROVER_H
#define SNARKPLUG_RAPIDSNARK_PROVER_H

#include <stddef.h>

/* ulong/prover.h declares the same functions with `unsigned long`, which is as wide. */
#ifndef PROVER_SIZE
#define PROVER_SIZE unsigned long long
#endif

#define PROVER_OK 0
#define PROVER_ERROR 1
#define PROVER_ERROR_SHORT_BUFFER 2
#define PROVER_INVALID_WITNESS_LENGTH 3

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* A buffer size that holds any proof. */
void groth16_proof_size(PROVER_SIZE *proof_size);

/* A buffer size that holds the public signals of any proof of the key. */
int groth16_public_size_for_zkey_buf(const void *zkey, PROVER_SIZE zkey_size,
                                     PROVER_SIZE *public_size, char *error, PROVER_SIZE error_size);
int groth16_public_size_for_zkey_file(const char *zkey_path, PROVER_SIZE *public_size, char *error,
                                      PROVER_SIZE error_size);

/* Loads a key for many proofs. A buffer is copied; a file stays mapped. */
int groth16_prover_create(void **prover, const void *zkey, PROVER_SIZE zkey_size, char *error,
                          PROVER_SIZE error_size);
int groth16_prover_create_zkey_file(void **prover, const char *zkey_path, char *error,
                                    PROVER_SIZE error_size);

/* Threads may share a prover. */
int groth16_prover_prove(void *prover, const void *wtns, PROVER_SIZE wtns_size, char *proof,
                         PROVER_SIZE *proof_size, char *publics, PROVER_SIZE *public_size,
                         char *error, PROVER_SIZE error_size);

/* Does nothing for NULL. */
void groth16_prover_destroy(void *prover);

/* These two prove in one call. The key stays loaded for the next, within the bytes that
 * SNARKPLUG_KEY_CACHE allows. */
int groth16_prover(const void *zkey, PROVER_SIZE zkey_size, const void *wtns, PROVER_SIZE wtns_size,
                   char *proof, PROVER_SIZE *proof_size, char *publics, PROVER_SIZE *public_size,
                   char *error, PROVER_SIZE error_size);
int groth16_prover_zkey_file(const char *zkey_path, const void *wtns, PROVER_SIZE wtns_size,
                             char *proof, PROVER_SIZE *proof_size, char *publics,
                             PROVER_SIZE *public_size, char *error, PROVER_SIZE error_size);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
