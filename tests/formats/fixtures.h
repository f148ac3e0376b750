/* What the tests of the formats have in common. */
#ifndef TESTS_FORMATS_FIXTURES_H
#define TESTS_FORMATS_FIXTURES_H

#include "lib/formats/container_writer.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define FIXTURES "tests/fixtures/formats/"

static snarkplug_error error;

static inline void expect_ok(snarkplug_status status)
{
    if (status != SNARKPLUG_OK)
        fail_msg("%s", error.text);
}

static inline void expect_refusal(snarkplug_status status, const char *words)
{
    assert_int_equal(status, SNARKPLUG_BAD_INPUT);
    if (!strstr(error.text, words))
        fail_msg("\"%s\" lacks \"%s\"", error.text, words);
}

/* The file's bytes, in memory that a test may change. */
static inline input_file copy_of(const char *path)
{
    input_file mapped, copy;
    expect_ok(container_open(&mapped, &(snarkplug_source){.path = path}, "", &error));
    expect_ok(
        container_open(&copy, &(snarkplug_source){path, mapped.data, mapped.size}, "", &error));
    expect_ok(input_keep(&copy, &error));
    input_close(&mapped);
    return copy;
}

static inline input_file written_to_memory(const container_layout *layout)
{
    uint8_t *bytes = calloc(layout_bytes(layout), 1);
    container_writer writer;
    container_writer_in_memory(&writer, layout, bytes);
    return (input_file){
        .name = strdup("made"), .data = bytes, .size = layout_bytes(layout), .kind = INPUT_COPIED};
}

static inline void overwrite_u32(const uint8_t *place, uint32_t value)
{
    memcpy((void *)place, &value, sizeof value);
}

#endif
