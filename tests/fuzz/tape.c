/* Reads the input as a tape's file. Since the checksum stops nearly all of those, it also reads it
 * as a list of damages to a good tape, and runs whatever then passes the validation. */
#include "tests/fuzz/fuzz.h"

#include "tests/tape/random_graph.h"

/* The array, or else the header; where in it; and the byte's new value. */
enum { DAMAGE_BYTES = 4 };

static void damage(tape_content *content, const uint8_t *d)
{
    const unsigned array = d[0] % (TAPE_ARRAYS + 1);
    const size_t place = (size_t)d[1] << 8 | d[2];
    if (array == TAPE_ARRAYS) {
        ((uint8_t *)&content->header)[place % offsetof(tape_header, counts)] = d[3];
        return;
    }
    tape_content alone = {0};
    const uint64_t empty = tape_content_bytes(&alone);
    alone.header.counts[array] = content->header.counts[array];
    if (alone.header.counts[array] > 0)
        ((uint8_t *)content->arrays[array])[place % (tape_content_bytes(&alone) - empty)] = d[3];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static random_graph graph;
    static plain_number inputs[RANDOM_INPUTS], *wires;
    static input_file good;
    if (!wires) {
        random_graph_make(&graph, 0, 150);
        wires = calloc(graph.info.wires, sizeof *wires);
        do
            random_graph_inputs(&graph, inputs);
        while (!graph_evaluate(&graph, inputs, wires));
        tape_content made = graph_compile(&graph);
        uint8_t *bytes = malloc(tape_content_bytes(&made));
        tape_content_write(&made, bytes);
        good = fuzzed_file(bytes, tape_content_bytes(&made));
        tape_content_free(&made);
    }
    const input_file file = fuzzed_file(data, size);
    tape_content content;
    snarkplug_error error;
    accepted(tape_content_read(&content, &file, &error), &error);
    tape_content_free(&content);

    require(tape_content_read(&content, &good, &error) == SNARKPLUG_OK, error.text);
    for (; size >= DAMAGE_BYTES; data += DAMAGE_BYTES, size -= DAMAGE_BYTES)
        damage(&content, data);
    witness_tape *tape;
    if (accepted(tape_from_content(&content, &graph.info, FUZZED_NAME, &tape, &error), &error)) {
        tape_workspace *workspace = tape_workspace_create(tape);
        tape_run(tape, workspace, NULL, inputs, wires);
        tape_workspace_free(workspace);
        tape_free(tape);
    }
    tape_content_free(&content);
    return 0;
}
