/* `powersoftau new`: a file in which tau = alpha = beta = 1, so that every point is a generator. */
#include "lib/ceremony/challenge.h"
#include "lib/ceremony/transcript.h"

/* snarkjs's limit on both curves. */
enum { MAX_NEW_POWER = 28 };

/* Task 0 hashes, and each other one fills a section. */
enum { NEW_TASKS = 1 + PTAU_BETA_G2 - PTAU_HEADER };

typedef struct new_file {
    ptau file;
    uint8_t challenge[HASH_BYTES];
} new_file;

static snarkplug_status run_task(step *s, void *user, size_t task, snarkplug_error *error)
{
    new_file *made = user;
    const ptau *file = &made->file;
    if (task == 0)
        return hash_first_challenge(s, file->curve, file->power, made->challenge, error);

    const uint32_t type = PTAU_HEADER + (uint32_t)task;
    const arith_group *g = ptau_group(file, type);
    const packed_point generator = pack_generator(g);
    uint8_t *out = container_body(&s->writer, type);
    for (uint64_t left = ptau_points(file, type); left > 0;) {
        TRY(step_check_running(s, error));
        const uint64_t count = at_most(left, s->batch_points);
        for (uint64_t i = 0; i < count; i++)
            out = mempcpy(out, generator.bytes, g->point_bytes);
        step_advance(s, PROGRESS_HOST, count * g->point_bytes);
        left -= count;
    }
    return SNARKPLUG_OK;
}

static snarkplug_status write_new(step *s, const snarkplug_ptau_new_args *args,
                                  snarkplug_transcript **transcript, snarkplug_error *error)
{
    if (args->curve != SNARKPLUG_BN254 && args->curve != SNARKPLUG_BLS12_381)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "the curve is neither BN254 nor BLS12-381");
    if (args->power < 1 || args->power > MAX_NEW_POWER)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "the power must be from 1 to %d, not %u",
                    MAX_NEW_POWER, args->power);
    new_file made = {.file = {.curve = arith_curve_get(args->curve),
                              .power = args->power,
                              .ceremony_power = args->power}};
    const ptau_contributions none = {0};
    uint8_t no_records[sizeof none.count];
    made.file.sections[PTAU_CONTRIBUTIONS] =
        (section){no_records, ptau_contributions_write(no_records, &none, made.file.curve)};

    container_layout layout;
    ptau_lay_out(&layout, &made.file);
    TRY(step_open_output(s, &s->writer, &layout, args->output, error));
    step_expect(s, PROGRESS_HOST, 2 * challenge_bytes(made.file.curve, args->power));
    TRY(step_run(s, (step_tasks){run_task, &made, NEW_TASKS, NULL}, (step_jobs){0}, error));
    TRY(transcript_of_ptau(&made.file, &none, made.challenge, transcript, error));
    return step_commit(s, error);
}

snarkplug_status snarkplug_ptau_new(snarkplug_engine *engine, const snarkplug_ptau_new_args *args,
                                    snarkplug_transcript **transcript, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    snarkplug_ptau_new_args own;
    TRY(ceremony_enter(engine, transcript, &own, sizeof own, args, error));
    step s;
    snarkplug_transcript *made = NULL;
    step_begin(&s, engine, (progress_hook){own.progress, own.progress_user});
    const snarkplug_status status = step_end(&s, write_new(&s, &own, &made, error), error);
    return transcript_hand_over(status, made, transcript);
}
