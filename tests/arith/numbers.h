/* Seeded operands for the arithmetic's tests, and a bridge to GMP, which judges it. */
#ifndef TESTS_ARITH_NUMBERS_H
#define TESTS_ARITH_NUMBERS_H

#include "arith/point.h"

#include <gmp.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Runs `check` for every curve, or every group, on each path of arith/ that this processor has. */
void for_each_curve(void (*check)(const arith_curve *curve));
void for_each_group(void (*check)(const arith_group *g));

uint64_t random_word(void);
void random_words(uint64_t *r, size_t count);

/* An element whose coefficients are often 0, 1, p - 1, or runs of ones and zeros. */
void random_element(const arith_field *f, uint64_t *r);

/* A point of the subgroup whose z is not 1. */
void random_point(const arith_group *g, arith_point *r);

/* A read-only view of limbs, which lives in `view`. */
mpz_srcptr view_limbs(mpz_t view, const uint64_t *limbs, size_t count);

/* In: the value is not negative, and fits. */
void export_limbs(uint64_t *r, size_t count, const mpz_t value);

#endif
