/* The pins of snarkplug_ceremony.h. */
#include "tests/abi/pins.h"

#include <snarkplug_ceremony.h>

PIN(SNARKPLUG_HASH_BYTES == 64);

LAYOUT(snarkplug_contribution, AT(size, 0, 8) && AT(hash, 8, 8) && AT(next_challenge, 16, 8) &&
                                   AT(name, 24, 8) && AT(beacon, 32, 8) && AT(name_bytes, 40, 4) &&
                                   AT(beacon_bytes, 44, 4) && AT(beacon_exponent, 48, 4) &&
                                   AT(reserved, 52, 4))

LAYOUT(snarkplug_transcript, AT(size, 0, 8) && AT(kind, 8, 4) && AT(curve, 12, 4) &&
                                 AT(power, 16, 4) && AT(secret_contributions, 20, 4) &&
                                 AT(circuit_hash, 24, 8) && AT(first_challenge, 32, 8) &&
                                 AT(contributions, 40, 8) && AT(contribution_count, 48, 8) &&
                                 AT(points_hash, 56, 8))

LAYOUT(snarkplug_ptau_new_args, AT(size, 0, 8) && AT(curve, 8, 4) && AT(power, 12, 4) &&
                                    AT(output, 16, 8) && AT(progress, 24, 8) &&
                                    AT(progress_user, 32, 8))

LAYOUT(snarkplug_setup_args, AT(size, 0, 8) && AT(r1cs, 8, 24) && AT(ptau, 32, 24) &&
                                 AT(output, 56, 8) && AT(progress, 64, 8) &&
                                 AT(progress_user, 72, 8))

LAYOUT(snarkplug_contribute_args,
       AT(size, 0, 8) && AT(input, 8, 24) && AT(output, 32, 8) && AT(name, 40, 8) &&
           AT(entropy, 48, 8) && AT(entropy_bytes, 56, 8) && AT(beacon, 64, 8) &&
           AT(beacon_bytes, 72, 8) && AT(beacon_exponent, 80, 4) && AT(max_exponent, 84, 4) &&
           AT(progress, 88, 8) && AT(progress_user, 96, 8))

LAYOUT(snarkplug_ptau_verify_args, AT(size, 0, 8) && AT(ptau, 8, 24) && AT(max_exponent, 32, 4) &&
                                       AT(reserved, 36, 4) && AT(progress, 40, 8) &&
                                       AT(progress_user, 48, 8))

LAYOUT(snarkplug_zkey_verify_args, AT(size, 0, 8) && AT(zkey, 8, 24) && AT(ptau, 32, 24) &&
                                       AT(r1cs, 56, 24) && AT(initial_zkey, 80, 24) &&
                                       AT(max_exponent, 104, 4) && AT(reserved, 108, 4) &&
                                       AT(progress, 112, 8) && AT(progress_user, 120, 8))

LAYOUT(snarkplug_ptau_truncate_args,
       AT(size, 0, 8) && AT(input, 8, 24) && AT(output_prefix, 32, 8) && AT(power, 40, 4) &&
           AT(reserved, 44, 4) && AT(progress, 48, 8) && AT(progress_user, 56, 8))
