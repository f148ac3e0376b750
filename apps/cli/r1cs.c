/* snarkplug r1cs info */
#include "apps/cli/commands.h"

#include <inttypes.h>
#include <snarkplug_witness.h>

static int run(const cli_call *call)
{
    snarkplug_r1cs_info info = {.size = sizeof info};
    snarkplug_error error;
    const snarkplug_status status =
        snarkplug_r1cs_inspect(&(snarkplug_source){.path = call->operands[0]}, &info, &error);
    if (status != SNARKPLUG_OK)
        return cli_finish(status, &error);

    /* Scripts pick numbers out of snarkjs's lines, so these have its words and its order. */
    const struct {
        const char *label, *key;
        uint64_t value;
    } counts[] = {{"Wires", "wires", info.wires},
                  {"Constraints", "constraints", info.constraints},
                  {"Private Inputs", "private_inputs", info.private_inputs},
                  {"Public Inputs", "public_inputs", info.public_inputs},
                  {"Labels", "labels", info.labels},
                  {"Outputs", "outputs", info.outputs}};
    const size_t count = sizeof counts / sizeof *counts;
    const bool bn254 = info.curve == SNARKPLUG_BN254;
    if (call->json) {
        json_t *object = json_pack("{ss}", "curve", bn254 ? "bn254" : "bls12-381");
        for (size_t i = 0; i < count; i++)
            json_object_set_new(object, counts[i].key, json_integer((json_int_t)counts[i].value));
        json_object_set_new(object, "custom_gates", json_integer(info.custom_gates));
        cli_print_json(object);
        return EXIT_DONE;
    }
    printf("Curve: %s\n", bn254 ? "bn-128" : "bls12-381");
    for (size_t i = 0; i < count; i++)
        printf("# of %s: %" PRIu64 "\n", counts[i].label, counts[i].value);
    if (info.custom_gates > 0)
        printf("# of Custom Gates: %u\n", info.custom_gates);
    return EXIT_DONE;
}

const cli_command r1cs_info_command = {
    .name = "r1cs info",
    .topic = TOPIC_CIRCUITS,
    .usage = "[CIRCUIT.r1cs]",
    .summary = "Show a circuit's curve and sizes",
    .max_operands = 1,
    .defaults = {"circuit.r1cs"},
    .run = run,
};
