/* Written by derive_constants.py. */
#ifndef ARITH_CURVE_COUNT_H
#define ARITH_CURVE_COUNT_H

/* The curves' identifiers run from 1 to this. */
enum { ARITH_CURVES = 3 };

/* The most tangents and chords that a curve's Miller loop draws. */
enum { MAX_PAIRING_LINES = 88 };

#endif
