/* The pins of snarkplug_witness.h. */
#include "tests/abi/pins.h"

#include <snarkplug_witness.h>

PIN(SNARKPLUG_MALFORMED_INPUTS == 19 && SNARKPLUG_WRONG_INPUTS == 20 &&
    SNARKPLUG_CIRCUIT_FAILED == 21);
PIN(SNARKPLUG_CIRCUIT_OFTEN == 1 && SNARKPLUG_CIRCUIT_NO_TRACING == 2 &&
    SNARKPLUG_CIRCUIT_NO_TAPE == 4);
PIN(SNARKPLUG_COMPILE_STORE == 1);
PIN(SNARKPLUG_FAULT_NONE == 0 && SNARKPLUG_FAULT_SYNTAX == 1 && SNARKPLUG_FAULT_VALUE == 2 &&
    SNARKPLUG_FAULT_UNKNOWN == 3 && SNARKPLUG_FAULT_TOO_FEW == 4 && SNARKPLUG_FAULT_TOO_MANY == 5 &&
    SNARKPLUG_FAULT_REPEATED == 6 && SNARKPLUG_FAULT_MISSING == 7 && SNARKPLUG_FAULT_ASSERT == 8 &&
    SNARKPLUG_FAULT_TRAP == 9);

LAYOUT(snarkplug_circuit_args, AT(size, 0, 8) && AT(wasm, 8, 24) && AT(flags, 32, 8))

LAYOUT(snarkplug_circuit_info,
       AT(size, 0, 8) && AT(curve, 8, 4) && AT(circom_version, 12, 12) && AT(wires, 24, 8) &&
           AT(input_values, 32, 8) && AT(tape_operations, 40, 8) && AT(tape_guards, 48, 8) &&
           AT(taped, 56, 8) && AT(interpreted, 64, 8) && AT(traces, 72, 4) && AT(tracing, 76, 4) &&
           AT(logs, 80, 4) && AT(reserved, 84, 4))

LAYOUT(snarkplug_compile_args, AT(size, 0, 8) && AT(sample, 8, 24) && AT(flags, 32, 8) &&
                                   AT(timeout_ns, 40, 8) && AT(progress, 48, 8) &&
                                   AT(progress_user, 56, 8))

LAYOUT(snarkplug_input_fault, AT(size, 0, 8) && AT(kind, 8, 4) && AT(reserved, 12, 4) &&
                                  AT(expected, 16, 8) && AT(given, 24, 8) && AT(name, 32, 256) &&
                                  AT(detail, 288, 1024))

LAYOUT(snarkplug_calculate_args, AT(size, 0, 8) && AT(inputs, 8, 24) && AT(timeout_ns, 32, 8) &&
                                     AT(progress, 40, 8) && AT(progress_user, 48, 8) &&
                                     AT(print, 56, 8) && AT(print_user, 64, 8) && AT(fault, 72, 8))

LAYOUT(snarkplug_witness, AT(size, 0, 8) && AT(wtns, 8, 8) && AT(wtns_bytes, 16, 8) &&
                              AT(values, 24, 8) && AT(wires, 32, 8) && AT(curve, 40, 4) &&
                              AT(taped, 44, 4))

LAYOUT(snarkplug_r1cs_info, AT(size, 0, 8) && AT(curve, 8, 4) && AT(custom_gates, 12, 4) &&
                                AT(wires, 16, 8) && AT(constraints, 24, 8) &&
                                AT(private_inputs, 32, 8) && AT(public_inputs, 40, 8) &&
                                AT(outputs, 48, 8) && AT(labels, 56, 8))

LAYOUT(snarkplug_witness_check_args, AT(size, 0, 8) && AT(r1cs, 8, 24) && AT(witness, 32, 24))
