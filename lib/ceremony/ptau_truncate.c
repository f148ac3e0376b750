/* `powersoftau truncate`. Each section of a smaller file is the start of the larger file's, so
 * nothing is computed, and no point is checked. */
#include "lib/ceremony/challenge.h"
#include "lib/ceremony/transcript.h"

#include <stdio.h>
#include <stdlib.h>

/* By power. */
typedef struct truncated_files {
    char *paths[PTAU_MAX_POWER];
    container_writer writers[PTAU_MAX_POWER];
    ptau_contributions list;
} truncated_files;

static snarkplug_status open_output(step *s, truncated_files *t, ptau file, uint32_t power,
                                    const char *prefix, snarkplug_error *error)
{
    char *path = NULL;
    if (asprintf(&path, "%s%02u.ptau", prefix, power) < 0)
        return FAIL_MEMORY(error);
    t->paths[power] = path;
    container_layout layout;
    file.power = power;
    ptau_lay_out(&layout, &file);
    step_expect(s, PROGRESS_HOST, layout_bytes(&layout));
    return step_open_output(s, &t->writers[power], &layout, path, error);
}

static snarkplug_status write_output(step *s, container_writer *writer, snarkplug_error *error)
{
    while (container_can_write(writer, true)) {
        TRY(step_poll(s, error));
        const uint64_t before = container_unwritten(writer);
        TRY(container_write_some(writer, error));
        step_advance(s, PROGRESS_HOST, before - container_unwritten(writer));
    }
    return SNARKPLUG_OK;
}

static snarkplug_status write_files(step *s, truncated_files *t,
                                    const snarkplug_ptau_truncate_args *args,
                                    snarkplug_transcript **transcript, snarkplug_error *error)
{
    if (args->reserved)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "args->reserved is not 0");
    if (!args->output_prefix)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "the outputs have no name");
    const input_file *input = NULL;
    ptau file;
    TRY(step_open_input(s, &args->input, "the powers of tau", &input, error));
    TRY(ptau_read(&file, input, error));
    TRY(ptau_check_powers(&file, error));
    TRY(ptau_check_prepared(&file, error));
    if (args->power >= file.power)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s: power %u is not below its own, %u",
                    file.name, args->power, file.power);
    TRY(ptau_contributions_read(&t->list, &file, error));
    TRY(transcript_of_ptau(&file, &t->list, NULL, transcript, error));

    const uint32_t first = args->power ? args->power : 1;
    const uint32_t last = args->power ? args->power : file.power - 1;
    for (uint32_t power = first; power <= last; power++)
        TRY(open_output(s, t, file, power, args->output_prefix, error));
    for (uint32_t power = first; power <= last; power++)
        TRY(write_output(s, &t->writers[power], error));
    TRY(step_complete(s, error));
    /* The largest is the slowest to reach the disk, and the likeliest to fail. */
    for (uint32_t power = last; power >= first; power--)
        TRY(container_commit(&t->writers[power], error));
    return SNARKPLUG_OK;
}

snarkplug_status snarkplug_ptau_truncate(snarkplug_engine *engine,
                                         const snarkplug_ptau_truncate_args *args,
                                         snarkplug_transcript **transcript, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    snarkplug_ptau_truncate_args own;
    TRY(ceremony_enter(engine, transcript, &own, sizeof own, args, error));
    truncated_files *t = calloc(1, sizeof *t);
    if (!t)
        return FAIL_MEMORY(error);
    step s;
    snarkplug_transcript *made = NULL;
    step_begin(&s, engine, (progress_hook){own.progress, own.progress_user});
    const snarkplug_status status = step_end(&s, write_files(&s, t, &own, &made, error), error);
    for (size_t power = 0; power < PTAU_MAX_POWER; power++) {
        container_writer_close(&t->writers[power]);
        free(t->paths[power]);
    }
    free(t->list.records);
    free(t);
    return transcript_hand_over(status, made, transcript);
}
