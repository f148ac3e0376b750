/* What each unit computes when it is loaded, for the host to compare with its own arithmetic. */
#ifndef KERNELS_SELFTEST_H
#define KERNELS_SELFTEST_H

/* For Fr and then Fq, packed: R mod p, R^2 mod p, and with x = -(R^2 mod p) taken in Montgomery
 * form, x^2 and x^3. */
enum { SELFTEST_VALUES = 4 };

typedef struct selftest_args {
    uint64_t results;
} selftest_args;

#endif
