/* Reads the input as powers of tau and, if it is taken and small, prepares it. */
#include "tests/fuzz/fuzz.h"

#include "lib/formats/ptau.h"

/* Larger ones reach no other code of the reader, and take much longer. */
enum { MAX_PREPARED_POWER = 1 };

static bool lies_within(section part, const uint8_t *data, size_t size)
{
    return part.data >= data && part.size <= size && (size_t)(part.data - data) <= size - part.size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const input_file input = {.name = (char *)FUZZED_NAME, .data = data, .size = size};
    ptau file;
    snarkplug_error error;
    if (!accepted(ptau_read(&file, &input, &error), &error))
        return 0;
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_G2; type++) {
        const uint64_t bytes = ptau_points(&file, type) * ptau_group(&file, type)->point_bytes;
        require(lies_within((section){file.sections[type].data, bytes}, data, size),
                "a section's points lie outside the file");
    }
    const snarkplug_ptau_args args = {
        .size = sizeof args, .input = fuzzed(data, size), .output = "/dev/null"};
    if (file.power <= MAX_PREPARED_POWER)
        accepted(snarkplug_ptau_prepare(cpu_engine(), &args, &error), &error);
    return 0;
}
