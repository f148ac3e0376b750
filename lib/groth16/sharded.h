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

/* Checks the witness, and gives this shard's part of the sums. `*optimized` says whether the key's
 * .zkey.opt may be used, and then whether it was. The parts add up to a proof only if all shards
 * used that file or none did, and a proof that was made with it must be verified. */
snarkplug_status prove_shard(snarkplug_key *key, const snarkplug_prove_args *args, bool *optimized,
                             proof_sums *sums, snarkplug_error *error);

/* Stops using the key's .zkey.opt, if it has one, and logs the file's name with the reason. */
void key_drop_optimized(snarkplug_key *key, const char *reason);

#define OPTIMIZED_FILE_WRONG                                                                       \
    "it gave an invalid proof of a valid witness, so it is damaged or was made from another "      \
    "circuit"

/* total += part */
void sums_add(const snarkplug_key *key, proof_sums *total, const proof_sums *part);

/* Blinds the sums of all shards into a proof. Of the witness it reads the header and the publics.
 * A proof that fails self-verification gives SNARKPLUG_UNSATISFIED, and is not repeated. */
snarkplug_status prove_from_sums(snarkplug_key *key, const snarkplug_prove_args *args,
                                 const proof_sums *sums, snarkplug_proof **proof,
                                 snarkplug_error *error);

#endif
