/* The pins of snarkplug.h. */
#include "tests/abi/pins.h"

#include <snarkplug.h>

PIN(SNARKPLUG_OK == 0 && SNARKPLUG_INVALID_PROOF == 1 && SNARKPLUG_BAD_ARGUMENT == 2 &&
    SNARKPLUG_UNSUPPORTED == 3 && SNARKPLUG_IO_FAILED == 4 && SNARKPLUG_BAD_INPUT == 5 &&
    SNARKPLUG_WITNESS_LENGTH == 6 && SNARKPLUG_UNSATISFIED == 7 && SNARKPLUG_FILE_CHANGED == 8 &&
    SNARKPLUG_NO_PLUGIN == 9 && SNARKPLUG_NO_DEVICE == 10 && SNARKPLUG_OUT_OF_MEMORY == 11 &&
    SNARKPLUG_COMPILE_FAILED == 12 && SNARKPLUG_DEVICE_FAILED == 13 &&
    SNARKPLUG_DEVICE_LOST == 14 && SNARKPLUG_CANCELLED == 15 && SNARKPLUG_FORKED == 16);
PIN(SNARKPLUG_LOG_ERROR == 1 && SNARKPLUG_LOG_WARNING == 2 && SNARKPLUG_LOG_INFO == 3 &&
    SNARKPLUG_LOG_DEBUG == 4 && SNARKPLUG_LOG_OFF == 255);
PIN(SNARKPLUG_FALLBACK_NEVER == 1 && SNARKPLUG_FALLBACK_START == 2 &&
    SNARKPLUG_FALLBACK_ALWAYS == 3);
PIN(SNARKPLUG_VERIFY_ON == 1 && SNARKPLUG_VERIFY_OFF == 2);
PIN(SNARKPLUG_ENGINE_CATCH_SIGBUS == 1);
PIN(SNARKPLUG_BN254 == 1 && SNARKPLUG_BLS12_381 == 2);
PIN(SNARKPLUG_KEY_OFTEN == 1 && SNARKPLUG_KEY_BORROW == 2 && SNARKPLUG_KEY_SPLIT == 4);
PIN(SNARKPLUG_PROVE_BARE_WITNESS == 1 && SNARKPLUG_PROVE_COMPACT_JSON == 2);

LAYOUT(snarkplug_error, AT(text, 0, 1024) && FROZEN(1024))

LAYOUT(snarkplug_source, AT(path, 0, 8) && AT(data, 8, 8) && AT(bytes, 16, 8) && FROZEN(24))

LAYOUT(snarkplug_options, AT(size, 0, 8) && AT(plugin, 8, 8) && AT(plugin_path, 16, 8) &&
                              AT(devices, 24, 8) && AT(memory, 32, 8) && AT(cache_folder, 40, 8) &&
                              AT(kernel_folder, 48, 8) && AT(threads, 56, 4) &&
                              AT(fallback, 60, 4) && AT(verify, 64, 4) && AT(log_level, 68, 4) &&
                              AT(log, 72, 8) && AT(log_user, 80, 8) && AT(flags, 88, 8))

LAYOUT(snarkplug_health, AT(size, 0, 8) && AT(plugin, 8, 32) && AT(device_name, 40, 128) &&
                             AT(note, 168, 512) && AT(devices, 680, 4) && AT(lanes, 684, 4) &&
                             AT(devices_lost, 688, 4) && AT(waiting, 692, 4) && AT(keys, 696, 8) &&
                             AT(proofs, 704, 8) && AT(failures, 712, 8) && AT(retries, 720, 8) &&
                             AT(fallbacks, 728, 8) && AT(memory_budget, 736, 8) &&
                             AT(memory_in_use, 744, 8) && AT(memory_peak, 752, 8) &&
                             AT(memory_tables, 760, 8) && AT(key_cache_hits, 768, 8) &&
                             AT(key_cache_misses, 776, 8) && AT(key_cache_bytes, 784, 8))

LAYOUT(snarkplug_key_args,
       AT(size, 0, 8) && AT(zkey, 8, 24) && AT(flags, 32, 8) && AT(expected_proofs, 40, 8))

LAYOUT(snarkplug_key_info, AT(size, 0, 8) && AT(curve, 8, 4) && AT(log2_domain, 12, 4) &&
                               AT(wires, 16, 8) && AT(publics, 24, 8) && AT(coefficients, 32, 8) &&
                               AT(bytes, 40, 8))

LAYOUT(snarkplug_prove_args, AT(size, 0, 8) && AT(witness, 8, 24) && AT(flags, 32, 8) &&
                                 AT(progress, 40, 8) && AT(progress_user, 48, 8) &&
                                 AT(verify, 56, 4) && AT(reserved, 60, 4))

LAYOUT(snarkplug_proof, AT(size, 0, 8) && AT(proof_json, 8, 8) && AT(public_json, 16, 8) &&
                            AT(points, 24, 8) && AT(publics, 32, 8) && AT(public_count, 40, 8) &&
                            AT(curve, 48, 4) && AT(coordinate_bytes, 52, 4))

LAYOUT(snarkplug_verify_args,
       AT(size, 0, 8) && AT(verification_key, 8, 24) && AT(publics, 32, 24) && AT(proof, 56, 24))

LAYOUT(snarkplug_ptau_args, AT(size, 0, 8) && AT(input, 8, 24) && AT(output, 32, 8) &&
                                AT(progress, 40, 8) && AT(progress_user, 48, 8))
