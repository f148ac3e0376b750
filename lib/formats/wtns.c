#include "lib/formats/wtns.h"

#include <inttypes.h>

snarkplug_status wtns_read(wtns *witness, const input_file *input, snarkplug_error *error)
{
    *witness = (wtns){.name = input->name};
    container file;
    TRY(container_read(&file, input, CONTAINER_WTNS, error));
    section count;
    TRY(read_circom_header(&file, sizeof(uint32_t), &witness->curve, &count, error));
    witness->count = load_u32(count.data);
    return container_section_sized(&file, WTNS_VALUES, "the values",
                                   witness->count * SPLUG_SCALAR_BYTES, &witness->values, error);
}

snarkplug_status wtns_read_bare(wtns *witness, const input_file *input, const arith_curve *curve,
                                snarkplug_error *error)
{
    *witness = (wtns){input->name, curve, input->size / SPLUG_SCALAR_BYTES, input->data};
    if (input->size % SPLUG_SCALAR_BYTES != 0)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: %" PRIu64 " bytes are not a whole number of 32-byte values", input->name,
                    input->size);
    return SNARKPLUG_OK;
}

void wtns_lay_out(container_layout *layout, const wtns *witness)
{
    *layout = (container_layout){.kind = CONTAINER_WTNS, .version = 2};
    section_layout *header = layout_add(layout, WTNS_HEADER, (section){0});
    layout_put_prime(header, &witness->curve->fr);
    layout_put_u32(header, (uint32_t)witness->count);
    layout_add(layout, WTNS_VALUES,
               (section){witness->values, witness->count * SPLUG_SCALAR_BYTES});
}

snarkplug_status wtns_check_fits(const wtns *witness, const zkey *key, snarkplug_error *error)
{
    return wtns_check_shape(witness, key->name, key->curve, key->wires, error);
}

snarkplug_status wtns_check_shape(const wtns *witness, const char *name, const arith_curve *curve,
                                  uint32_t wires, snarkplug_error *error)
{
    if (witness->curve != curve)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s is for %s, but %s is for %s", witness->name,
                    witness->curve->name, name, curve->name);
    if (witness->count != wires)
        return FAIL(error, SNARKPLUG_WITNESS_LENGTH, "%s has %" PRIu64 " wires, but %s has %u",
                    witness->name, witness->count, name, wires);
    static const uint8_t one[SPLUG_SCALAR_BYTES] = {1};
    if (memcmp(witness->values, one, sizeof one) != 0)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: wire 0 is not 1", witness->name);
    return SNARKPLUG_OK;
}

snarkplug_status wtns_refuse_wire(const wtns *witness, uint64_t wire, snarkplug_error *error)
{
    return FAIL(error, SNARKPLUG_BAD_INPUT,
                "%s: wire %" PRIu64 " is not below the field's order r; reduce the circuit's "
                "inputs modulo r",
                witness->name, wire);
}
