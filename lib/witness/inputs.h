/* From the text of an input.json to the flat array of values that a module takes. */
#ifndef LIB_WITNESS_INPUTS_H
#define LIB_WITNESS_INPUTS_H

#include "lib/witness/names.h"

#include <snarkplug_witness.h>

typedef struct circuit_inputs {
    uint8_t *values; /* module_info.inputs plain numbers below r. */
    size_t bytes;
    const char *name; /* For messages. It lasts as long as the source's path. */
} circuit_inputs;

/* Every input must be given once, with the right count of values. A failure that the text is to
 * blame for fills `fault`. `names` has an entry for each of the module's.
 *
 * circuit_inputs_free wipes the values. It is safe after a failure, and on a zeroed struct. */
snarkplug_status circuit_inputs_read(circuit_inputs *inputs, const circom_module *module,
                                     input_name *names, const snarkplug_source *source,
                                     snarkplug_input_fault *fault, snarkplug_error *error);
void circuit_inputs_free(circuit_inputs *inputs);

#endif
