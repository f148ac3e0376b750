/* rapidsnark's verifying interface, served by snarkplug. */
#ifndef SNARKPLUG_RAPIDSNARK_VERIFIER_H
#define SNARKPLUG_RAPIDSNARK_VERIFIER_H

#define VERIFIER_VALID_PROOF 0
#define VERIFIER_INVALID_PROOF 1
#define VERIFIER_ERROR 2

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Takes snarkjs's three JSON texts. With VERIFIER_ERROR it writes one line to `error`, cut to
 * `error_size` with its NUL; `error` may be NULL. Any thread may call, and no plugin is needed. */
int groth16_verify(const char *proof, const char *publics, const char *verification_key,
                   char *error, unsigned long error_size);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
