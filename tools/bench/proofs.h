/* Timing whole proofs. Each one is verified, whatever the engine's setting. */
#ifndef TOOLS_BENCH_PROOFS_H
#define TOOLS_BENCH_PROOFS_H

#include "tools/bench/request.h"

/* Loads the key, proves the witness again and again, and adds the figures to `report`. The witness
 * is a buffer. A key in a buffer is borrowed. A wrong proof gives SNARKPLUG_UNSATISFIED if it is
 * wrong again when repeated, and SNARKPLUG_INVALID_PROOF if not. */
snarkplug_status bench_proofs(const bench_request *r, const snarkplug_source *key,
                              const snarkplug_prove_args *args, json_t *report,
                              snarkplug_error *error);

/* Proves from many threads for the request's seconds, and adds "throughput" to `report`.
 * `stages_ms` is the sum of one proof's stages. */
snarkplug_status bench_throughput(const bench_request *r, snarkplug_key *key,
                                  const snarkplug_prove_args *args, double stages_ms,
                                  json_t *report, snarkplug_error *error);

#endif
