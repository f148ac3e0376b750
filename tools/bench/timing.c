#include "tools/bench/timing.h"

#include "lib/groth16/prover.h"
#include "support/clock.h"

void put_elements(scope *t, splug_vector *vector, const void *source, uint64_t count)
{
    const splug_write_args args = {sizeof args, vector, 0, count, source, SPLUG_PLAIN, 0};
    CALL(t, t->subject.table, write, t->subject.lane, &args);
}

void get_elements(scope *t, const splug_vector *vector, void *target, uint64_t count)
{
    const splug_read_args args = {sizeof args, vector, 0, count, target, SPLUG_PLAIN, 0};
    CALL(t, t->subject.table, read, t->subject.lane, &args);
}

static void prepare(scope *t, const timed_call *c, scope_body step)
{
    step(t, c->state);
    CALL(t, t->subject.table, wait, t->subject.lane);
}

/* Only the first of a chain of runs starts from the host's input, and only the last is checked. */
static double run_once(scope *t, const timed_call *c, bool first, bool last, double *check_ms)
{
    prepare(t, c, first ? c->reset : c->undo);
    const uint64_t begun = clock_nanoseconds();
    c->call(t, c->state);
    CALL(t, t->subject.table, wait, t->subject.lane);
    const uint64_t ended = clock_nanoseconds();
    if (last)
        c->check(t, c->state);
    *check_ms = milliseconds(clock_nanoseconds() - ended);
    return milliseconds(ended - begun);
}

static void record_stages(scope *t, const timed_call *c, json_t *report)
{
    const splug_profile_table *profile =
        t->subject.table->extension(SPLUG_PROFILE_NAME, SPLUG_PROFILE_VERSION);
    splug_stage stages[MAX_STAGES] = {{.size = sizeof *stages}};
    uint64_t count = 0;
    if (profile) {
        prepare(t, c, c->reset);
        CALL(t, profile, start, t->subject.lane);
        c->call(t, c->state);
        CALL(t, profile, stop, t->subject.lane, stages, MAX_STAGES, &count);
        c->check(t, c->state);
    }
    report_stages(report, stages, count);
}

double time_call(scope *t, const measurement *m, const timed_call *c)
{
    const uint64_t runs = m->request->runs;
    double times[MAX_RUNS], check_times[MAX_RUNS] = {0};
    report_real(m->report, "load_ms", milliseconds(c->load_ns));
    report_real(m->report, "first_ms", run_once(t, c, true, true, check_times));
    for (uint64_t i = 0; i < runs; i++)
        times[i] = run_once(t, c, !c->undo || i == 0, !c->undo || i + 1 == runs, &check_times[i]);
    report_runs(m->report, times, runs);
    report_real(m->report, "verify_ms",
                c->undo ? check_times[runs - 1] : median_of(check_times, runs));
    report_device(m->report, m->request->engine);
    record_stages(t, c, m->report);
    return median_of(times, runs);
}
