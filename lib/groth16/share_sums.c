#include "lib/groth16/share.h"

/* One run of a share on a borrowed lane. */
typedef struct run {
    const share *share;
    const share_job *job;
    const splug_table *table;
    splug_lane *lane;
    const proof_vectors *vectors;
    splug_error cause;
} run;

/* The quotient is left in `a`. */
static splug_status queue_quotient(run *r)
{
    const share *s = r->share;
    const proof_vectors *v = r->vectors;
    const splug_write_args write = {.size = sizeof write,
                                    .vector = v->witness,
                                    .count = s->key->wires,
                                    .source = r->job->witness->values,
                                    .form = SPLUG_PLAIN};
    splug_status status = r->table->write(r->lane, &write, &r->cause);
    for (int m = 0; m < MATRIX_COUNT && status == SPLUG_OK; m++) {
        const splug_gather_args gather = {sizeof gather, s->matrices[m], v->witness,
                                          m == MATRIX_A ? v->a : v->b};
        status = r->table->gather(r->lane, &gather, &r->cause);
    }
    const splug_quotient_args quotient = {.size = sizeof quotient,
                                          .a = v->a,
                                          .b = v->b,
                                          .output = v->a,
                                          .root = s->root,
                                          .shift = s->shift,
                                          .log2_size = s->key->log2_domain};
    return status == SPLUG_OK ? r->table->quotient(r->lane, &quotient, &r->cause) : status;
}

static splug_status sum_bases(run *r, proof_sums *sums)
{
    const share *s = r->share;
    splug_msm_term terms[QUERY_COUNT];
    for (int q = 0; q < QUERY_COUNT; q++)
        terms[q] = (splug_msm_term){.size = sizeof *terms,
                                    .bases = s->bases[q],
                                    .scalars = q == QUERY_H ? r->vectors->a : r->vectors->witness,
                                    .scalar_offset = s->ranges[q].scalar_offset,
                                    .count = s->ranges[q].count};
    const uint32_t curve = s->key->curve->id;
    const splug_msm_job jobs[] = {{sizeof *jobs, curve, SPLUG_G2, &terms[QUERY_B], 1, sums->b},
                                  {sizeof *jobs, curve, SPLUG_G1, &terms[QUERY_A], 1, sums->a},
                                  {sizeof *jobs, curve, SPLUG_G1, &terms[QUERY_C], 2, sums->c}};
    const splug_msm_args args = {sizeof args, jobs, sizeof jobs / sizeof *jobs,
                                 r->job->progress.report, r->job->progress.user};
    *sums = (proof_sums){0};
    return r->table->msm(r->lane, &args, &r->cause);
}

static snarkplug_status judge(run *r, splug_status status, snarkplug_error *error)
{
    if (status == SPLUG_BAD_ARGUMENT && strcmp(r->cause.argument, "source") == 0)
        return wtns_refuse_wire(r->job->witness, r->cause.index, error);
    return device_status(r->share->device, status, &r->cause, error);
}

static snarkplug_status compute(run *r, proof_sums *sums, snarkplug_error *error)
{
    TRY(judge(r, queue_quotient(r), error));
    if (r->job->secrets)
        TRY(blinding_draw(r->job->blinder, r->job->secrets, error));
    return judge(r, sum_bases(r, sums), error);
}

static snarkplug_status compute_profiled(run *r, proof_sums *sums, snarkplug_error *error)
{
    prove_trace *trace = r->job->trace;
    const splug_profile_table *profile =
        trace && trace->profile ? r->table->extension(SPLUG_PROFILE_NAME, SPLUG_PROFILE_VERSION)
                                : NULL;
    if (!profile)
        return compute(r, sums, error);
    TRY(judge(r, profile->start(r->lane, &r->cause), error));
    const snarkplug_status status = compute(r, sums, error);
    trace->stages[0].size = sizeof *trace->stages;
    const splug_status stopped =
        profile->stop(r->lane, trace->stages, MAX_STAGES, &trace->stage_count, &r->cause);
    return status == SNARKPLUG_OK ? judge(r, stopped, error) : status;
}

static snarkplug_status run_on_lane(const share *s, const share_job *job, bool alone,
                                    proof_sums *sums, snarkplug_error *error)
{
    device *d = s->device;
    proof_lane *lane = NULL;
    TRY(lane_borrow(d, alone, &job->progress, &lane, error));
    run r = {.share = s, .job = job, .table = d->table, .lane = lane->handle};
    snarkplug_status status = lane_vectors(d, lane, s->key->curve->id, s->key->wires,
                                           zkey_rows(s->key), &r.vectors, error);
    if (status == SNARKPLUG_OK)
        status = compute_profiled(&r, sums, error);

    /* The next proof must not inherit a queued failure, or a vector whose making failed late. */
    const bool callers_doing = status == SNARKPLUG_BAD_INPUT || status == SNARKPLUG_CANCELLED;
    if (status == SNARKPLUG_OK || (callers_doing && d->table->wait(r.lane, &r.cause) == SPLUG_OK))
        lane_return(d, lane);
    else
        lane_discard(d, lane, status == SNARKPLUG_OUT_OF_MEMORY);
    return status;
}

snarkplug_status share_sums(const share *s, const share_job *job, proof_sums *sums,
                            snarkplug_error *error)
{
    TRY(device_check(s->device, error));
    snarkplug_status status = run_on_lane(s, job, false, sums, error);
    if (status == SNARKPLUG_OUT_OF_MEMORY)
        status = run_on_lane(s, job, true, sums, error);
    if (status == SNARKPLUG_OUT_OF_MEMORY)
        share_explain_shortage(s, error);
    return status;
}
