/* prover.h for callers whose sizes are `unsigned long`, such as go-rapidsnark. */
#ifndef SNARKPLUG_RAPIDSNARK_ULONG_PROVER_H
#define SNARKPLUG_RAPIDSNARK_ULONG_PROVER_H

#if __SIZEOF_LONG__ != __SIZEOF_LONG_LONG__
#error "The library's sizes are as wide as unsigned long long."
#endif

#define PROVER_SIZE unsigned long
#include "../prover.h"

#endif
