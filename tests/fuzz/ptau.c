/* Reads the input as powers of tau and, if it is taken and small, prepares it. */
#include "tests/fuzz/fuzz.h"

#include "lib/formats/contributions.h"

/* Larger ones reach no other code of the reader, and take much longer. */
enum { MAX_PREPARED_POWER = 1 };

static bool lies_within(section part, const uint8_t *data, size_t size)
{
    return part.data >= data && part.size <= size && (size_t)(part.data - data) <= size - part.size;
}

static void rewrite_contributions(const ptau *file)
{
    ptau_contributions list;
    snarkplug_error error;
    if (!accepted(ptau_contributions_read(&list, file, &error), &error))
        return;
    const section old = file->sections[PTAU_CONTRIBUTIONS];
    uint8_t *again = malloc(old.size);
    require(ptau_contributions_write(again, &list, file->curve) == old.size &&
                memcmp(again, old.data, old.size) == 0,
            "the contributions are not written as they were read");
    free(again);
    free(list.records);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const input_file input = fuzzed_file(data, size);
    ptau file;
    snarkplug_error error;
    if (!accepted(ptau_read(&file, &input, &error), &error))
        return 0;
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_G2; type++) {
        const uint64_t bytes = ptau_points(&file, type) * ptau_group(&file, type)->point_bytes;
        require(lies_within((section){file.sections[type].data, bytes}, data, size),
                "a section's points lie outside the file");
    }
    accepted(ptau_check_prepared(&file, &error), &error);
    rewrite_contributions(&file);
    const snarkplug_ptau_args args = {
        .size = sizeof args, .input = fuzzed(data, size), .output = "/dev/null"};
    if (file.power <= MAX_PREPARED_POWER)
        accepted(snarkplug_ptau_prepare(cpu_engine(), &args, &error), &error);
    return 0;
}
