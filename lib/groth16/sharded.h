/* One proof by several processes, as under MPI. Each holds one shard of the key and computes its
 * part of the sums. One of them adds the parts, and makes the proof. */
#ifndef LIB_GROTH16_SHARDED_H
#define LIB_GROTH16_SHARDED_H

#include "lib/base/error.h"
#include "lib/groth16/sums.h"

/* snarkplug_key_load for shard `index` of `count`: it reads only that part of each set of bases.
 * Such a key serves prove_shard and prove_from_sums, and not snarkplug_prove. */
snarkplug_status key_load_shard(snarkplug_engine *engine, const snarkplug_key_args *args,
                                uint32_t index, uint32_t count, snarkplug_key **key,
                                snarkplug_error *error);

/* Checks the witness, and gives this shard's part of the sums. */
snarkplug_status prove_shard(snarkplug_key *key, const snarkplug_prove_args *args, proof_sums *sums,
                             snarkplug_error *error);

/* total += part */
void sums_add(const snarkplug_key *key, proof_sums *total, const proof_sums *part);

/* Blinds the sums of all shards into a proof. Of the witness it reads the header and the publics.
 * A proof that fails self-verification gives SNARKPLUG_UNSATISFIED, and is not repeated. */
snarkplug_status prove_from_sums(snarkplug_key *key, const snarkplug_prove_args *args,
                                 const proof_sums *sums, snarkplug_proof **proof,
                                 snarkplug_error *error);

#endif
