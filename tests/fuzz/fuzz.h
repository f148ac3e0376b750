/* What the libFuzzer targets share. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "lib/base/input.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define FIXTURE "tests/fixtures/groth16/all_public/"
#define FUZZED_NAME "fuzzed"

static inline void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "finding: %s\n", what);
    abort();
}

static inline snarkplug_source fuzzed(const uint8_t *data, size_t size)
{
    return (snarkplug_source){FUZZED_NAME, data, size};
}

static inline input_file fuzzed_file(const uint8_t *data, size_t size)
{
    return (input_file){.name = (char *)FUZZED_NAME, .data = data, .size = size};
}

/* Whatever the bytes, a refusal blames the input and names it. */
static inline bool accepted(snarkplug_status status, const snarkplug_error *error)
{
    const bool blames_input = status == SNARKPLUG_BAD_INPUT || status == SNARKPLUG_UNSATISFIED ||
                              status == SNARKPLUG_WITNESS_LENGTH ||
                              status == SNARKPLUG_INVALID_PROOF;
    require(status == SNARKPLUG_OK || (blames_input && strstr(error->text, FUZZED_NAME)),
            error->text);
    return status == SNARKPLUG_OK;
}

static inline snarkplug_engine *cpu_engine(void)
{
    static snarkplug_engine *engine;
    const snarkplug_options options = {.size = sizeof options, .plugin = CPU_PLUGIN, .threads = 1};
    snarkplug_error error;
    require(engine || snarkplug_engine_open(&options, &engine, &error) == SNARKPLUG_OK, error.text);
    return engine;
}

#endif
