/* snarkplug.h: phase times, failures by cause, and the parsed verification key. */
#include "tests/abi/pins.h"

#include <snarkplug.h>

PIN(SNARKPLUG_STATUS_SLOTS == 64);

/* LAYOUT names a function after its type, and pins_library.c has the first fields of these two. */
typedef snarkplug_health grown_health;
typedef snarkplug_proof grown_proof;

LAYOUT(grown_health,
       AT(threads, 792, 4) && AT(lanes_in_use, 796, 4) && AT(failures_by_status, 800, 512))

LAYOUT(grown_proof, AT(times, 56, 8))

LAYOUT(snarkplug_times, AT(size, 0, 8) && AT(total_ns, 8, 8) && AT(queue_ns, 16, 8) &&
                            AT(witness_ns, 24, 8) && AT(prove_ns, 32, 8) && AT(verify_ns, 40, 8))

LAYOUT(snarkplug_verifier_args, AT(size, 0, 8) && AT(verification_key, 8, 24) && AT(zkey, 32, 24))

LAYOUT(snarkplug_verify_json_args,
       AT(size, 0, 8) && AT(publics, 8, 24) && AT(proof, 32, 24) && AT(witness, 56, 24))
