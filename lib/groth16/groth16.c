/* A Groth16 proof (ePrint 2016/260), in the form that snarkjs's keys take. Read `compute_sums` and
 * `prove` at the end of this file first; the functions above them are their steps, in order. */
#include "lib/groth16/groth16.h"

#include "lib/base/together.h"
#include "lib/groth16/proof.h"
#include "support/clock.h"

/* ---- Running a step on every shard ------------------------------------------------------- */

/* What a step has to work with on one shard. */
typedef struct step_args {
    const key_shard *shard;
    const splug_table *table;
    splug_lane *lane;
    proof_vectors *vectors;
    const wtns *witness;
    progress_hook progress;
    proof_sums *sums;
    splug_error *cause;
} step_args;

typedef splug_status (*shard_step)(const step_args *s);

typedef struct step_tasks {
    prover *prover;
    shard_step step;
    pthread_t caller;
    atomic_bool failed;
} step_tasks;

/* A shard of a split key stops once another has failed. Only the calling thread reports. */
static uint32_t report_or_stop(void *user, uint64_t done, uint64_t total)
{
    const step_tasks *t = user;
    const progress_hook *hook = &t->prover->progress;
    return t->failed || (hook->report && pthread_equal(pthread_self(), t->caller) &&
                         hook->report(hook->user, done, total));
}

static snarkplug_status run_step(void *argument, size_t index, snarkplug_error *error)
{
    step_tasks *t = argument;
    prover *p = t->prover;
    shard_work *w = &p->shards[index];
    device *d = w->shard->device;
    splug_error cause;
    const progress_hook progress =
        p->shard_count == 1 ? p->progress : (progress_hook){report_or_stop, t};
    lane_watch(d, w->lane, progress);
    const splug_status status = t->step(&(step_args){.shard = w->shard,
                                                     .table = d->table,
                                                     .lane = w->lane->handle,
                                                     .vectors = w->vectors,
                                                     .witness = &p->witness,
                                                     .progress = progress,
                                                     .sums = &w->sums,
                                                     .cause = &cause});
    lane_watch(d, w->lane, (progress_hook){0});
    const uint64_t first_written = w->shard->optimized ? 1 : 0;
    /* A plugin may queue its calls, so any step can be the one to report a wire out of range. */
    w->status = status == SPLUG_BAD_ARGUMENT && strcmp(cause.argument, "source") == 0
                    ? wtns_refuse_wire(&p->witness, first_written + cause.index, error)
                    : device_status(d, status, &cause, error);
    return w->status;
}

/* With one shard, which is the usual case, this is a plain call of `step`. */
static snarkplug_status on_each_shard(prover *p, shard_step step, snarkplug_error *error)
{
    step_tasks t = {.prover = p, .step = step, .caller = pthread_self()};
    return run_together_on(p->workers, p->shard_count, run_step, &t, &t.failed, error);
}

/* ---- Lanes ------------------------------------------------------------------------------- */

/* NULL unless the caller wants a profile, the first shard has a lane, and its plugin can record. */
static const splug_profile_table *profiler(const prover *p)
{
    if (!p->profile || !p->shards[0].lane)
        return NULL;
    return p->shards[0].shard->device->table->extension(SPLUG_PROFILE_NAME, SPLUG_PROFILE_VERSION);
}

enum { SMALL_LOG2_DOMAIN = 18 };

/* Such a proof spends much of its time in steps that are too narrow to fill the card. */
static bool is_small_on_gpu(const prover *p)
{
    return p->key->zkey.log2_domain <= SMALL_LOG2_DOMAIN &&
           p->shards[0].shard->device->info.device_kind == SPLUG_DEVICE_GPU;
}

static snarkplug_status borrow_lanes(prover *p, snarkplug_error *error)
{
    for (shard_work *w = p->shards; w < p->shards + p->shard_count; w++) {
        device *d = w->shard->device;
        const uint64_t begun = clock_nanoseconds();
        const lane_use use = w->alone             ? LANE_ALONE
                             : is_small_on_gpu(p) ? LANE_LIGHT
                                                  : LANE_ORDINARY;
        w->status = lane_borrow(d, use, &p->progress, &w->lane, error);
        proof_times(p->proof)->queue_ns += clock_nanoseconds() - begun;
        TRY(w->status);
        lane_watch(d, w->lane, p->progress);
        w->status = proof_vectors_get(d, w->lane, w->shard->key, &w->vectors, error);
        lane_watch(d, w->lane, (progress_hook){0});
        TRY(w->status);
        /* A repeat may get the lane of the run before it, with that run's wires still there. */
        w->same_witness = w->earlier_serial != 0 && w->earlier_serial == w->vectors->serial &&
                          proof_vectors_hold(d, w->lane, w->vectors, &p->witness);
        w->serial = proof_vectors_claim(w->lane, w->shard->key);
    }
    const splug_profile_table *profile = profiler(p);
    if (!profile)
        return SNARKPLUG_OK;
    shard_work *first = p->shards;
    splug_error cause;
    const splug_status started = profile->start(first->lane->handle, &cause);
    return first->status = device_status(first->shard->device, started, &cause, error);
}

/* Returns the lanes that are still held. Gives `status`, which is that of the proof so far, unless
 * it is SNARKPLUG_OK and the profile cannot be read. */
static snarkplug_status return_lanes(prover *p, snarkplug_status status, snarkplug_error *error)
{
    const splug_profile_table *profile = profiler(p);
    if (profile) {
        shard_work *first = p->shards;
        splug_error cause;
        p->profile->stages[0].size = sizeof(splug_stage);
        const splug_status stopped = profile->stop(first->lane->handle, p->profile->stages,
                                                   MAX_STAGES, &p->profile->count, &cause);
        if (status == SNARKPLUG_OK)
            status = first->status = device_status(first->shard->device, stopped, &cause, error);
    }
    for (shard_work *w = p->shards; w < p->shards + p->shard_count; w++) {
        /* A sound shard that stopped for another's sake may still have calls queued. */
        const bool interrupted = status != SNARKPLUG_OK && w->status == SNARKPLUG_OK;
        if (w->lane && status == SNARKPLUG_OK && proof_vectors_outlived(w->lane))
            lane_discard(w->shard->device, w->lane, SNARKPLUG_OK);
        else if (w->lane)
            lane_return(w->shard->device, w->lane, interrupted ? SNARKPLUG_CANCELLED : w->status);
        w->lane = NULL;
    }
    return status;
}

/* ---- The steps on the devices ------------------------------------------------------------ */

static splug_status write_witness(const step_args *s)
{
    s->vectors->wire_0_written = true;
    const splug_write_args args = {.size = sizeof args,
                                   .vector = s->vectors->witness,
                                   .count = s->shard->key->wires,
                                   .source = s->witness->values,
                                   .form = SPLUG_PLAIN};
    return s->table->write(s->lane, &args, s->cause);
}

/* The same with 0 for wire 0, which leaves the matrices' constant terms out of their products. */
static splug_status write_variables(const step_args *s)
{
    static const uint8_t zero[SPLUG_SCALAR_BYTES];
    splug_write_args args = {
        .size = sizeof args, .vector = s->vectors->witness, .count = 1, .source = zero};
    if (s->vectors->wire_0_written) {
        const splug_status status = s->table->write(s->lane, &args, s->cause);
        if (status != SPLUG_OK)
            return status;
        s->vectors->wire_0_written = false;
    }
    args.offset = 1;
    args.count = s->shard->key->wires - 1;
    args.source = s->witness->values + SPLUG_SCALAR_BYTES;
    return s->table->write(s->lane, &args, s->cause);
}

static splug_status gather_a(const step_args *s)
{
    const splug_gather_args args = {sizeof args, s->shard->matrices[MATRIX_A], s->vectors->witness,
                                    s->vectors->a};
    return s->table->gather(s->lane, &args, s->cause);
}

static splug_status gather_b(const step_args *s)
{
    const splug_gather_args args = {sizeof args, s->shard->matrices[MATRIX_B], s->vectors->witness,
                                    s->vectors->b};
    return s->table->gather(s->lane, &args, s->cause);
}

/* h overwrites a. */
static splug_status quotient(const step_args *s)
{
    const splug_quotient_args args = {.size = sizeof args,
                                      .a = s->vectors->a,
                                      .b = s->vectors->b,
                                      .output = s->vectors->a,
                                      .root = s->shard->domain.root,
                                      .shift = s->shard->domain.shift,
                                      .log2_size = s->shard->key->log2_domain};
    return s->table->quotient(s->lane, &args, s->cause);
}

/* Likewise. */
static splug_status derivative(const step_args *s)
{
    const splug_derivative_args args = {.size = sizeof args,
                                        .a = s->vectors->a,
                                        .b = s->vectors->b,
                                        .output = s->vectors->a,
                                        .root = s->shard->domain.root,
                                        .log2_size = s->shard->key->log2_domain};
    return s->shard->device->derivative->derivative(s->lane, &args, s->cause);
}

/* All three sums of sums.h in one call, so that the plugin can overlap them. It blocks. */
static splug_status msm(const step_args *s)
{
    const key_shard *shard = s->shard;
    splug_msm_term terms[QUERY_COUNT];
    for (int q = 0; q < QUERY_COUNT; q++)
        terms[q] = (splug_msm_term){.size = sizeof *terms,
                                    .bases = shard->bases[q],
                                    .scalars = q == QUERY_H ? s->vectors->a : s->vectors->witness,
                                    .scalar_offset = shard->ranges[q].scalar_offset,
                                    .count = shard->ranges[q].count};
    _Static_assert(QUERY_H == QUERY_C + 1, "the sum c takes two neighbouring terms");
    const uint32_t curve = shard->key->curve->id;
    const splug_msm_job jobs[] = {{sizeof *jobs, curve, SPLUG_G2, &terms[QUERY_B], 1, s->sums->b},
                                  {sizeof *jobs, curve, SPLUG_G1, &terms[QUERY_A], 1, s->sums->a},
                                  {sizeof *jobs, curve, SPLUG_G1, &terms[QUERY_C], 2, s->sums->c}};
    const splug_msm_args args = {sizeof args, jobs, sizeof jobs / sizeof *jobs, s->progress.report,
                                 s->progress.user};
    *s->sums = (proof_sums){0};
    return s->table->msm(s->lane, &args, s->cause);
}

/* ---- The steps on the host --------------------------------------------------------------- */

static bool is_optimized(const prover *p)
{
    return p->shard_count > 0 && p->shards[0].shard->optimized;
}

static snarkplug_status check_files(const prover *p, snarkplug_error *error)
{
    TRY(input_check_unchanged(&p->key->input, error));
    return input_check_unchanged(p->file, error);
}

/* The sums mean nothing if a file changed under them. */
static snarkplug_status add_shards(prover *p, snarkplug_error *error)
{
    TRY(check_files(p, error));
    const arith_curve *curve = p->key->zkey.curve;
    p->sums = p->shards[0].sums;
    for (uint32_t i = 1; i < p->shard_count; i++)
        sums_accumulate(curve, &p->sums, &p->shards[i].sums);
    for (uint32_t i = 0; is_optimized(p) && i < p->shard_count; i++)
        sums_accumulate(curve, &p->sums, &p->shards[i].shard->wire_0);
    return SNARKPLUG_OK;
}

/* What blinding and verifying can do before the sums are known. Its time counts as verification
 * only `on_the_clock`, which is where no other thread has taken it over. */
static snarkplug_status prepare_ending(prover *p, bool on_the_clock, snarkplug_error *error)
{
    TRY(blinding_draw(&p->key->blinder, &p->secrets, error));
    if (!p->verify)
        return SNARKPLUG_OK;
    const uint64_t begun = clock_nanoseconds();
    verifier_begin(&p->key->verifier, p->proof->publics, &p->statement);
    if (on_the_clock)
        proof_times(p->proof)->verify_ns += clock_nanoseconds() - begun;
    return SNARKPLUG_OK;
}

static snarkplug_status blind_sums(prover *p, snarkplug_error *error)
{
    const snarkplug_key *key = p->key;
    if (blind(&key->blinder, &p->secrets, &p->sums, key->engine->pool, &p->points))
        return SNARKPLUG_OK;
    if (!is_optimized(p))
        TRY(zkey_check_queries(&key->zkey, error));
    return FAIL(error, SNARKPLUG_UNSATISFIED,
                "%s is damaged or crafted: it gives a proof outside the curve's subgroup, "
                "which could reveal part of %s",
                key->zkey.name, p->witness.name);
}

static snarkplug_status verify_proof(prover *p, snarkplug_error *error)
{
    if (!p->verify)
        return SNARKPLUG_OK;
    const uint64_t begun = clock_nanoseconds();
    const bool valid =
        verifier_finish(&p->key->verifier, &p->statement, &p->points, p->key->engine->pool);
    proof_times(p->proof)->verify_ns += clock_nanoseconds() - begun;
    if (valid)
        return SNARKPLUG_OK;
    return FAIL(error, SNARKPLUG_UNSATISFIED,
                "%s does not satisfy the circuit of %s, or that key is damaged", p->witness.name,
                p->key->zkey.name);
}

/* ---- The proof --------------------------------------------------------------------------- */

/* The circuit is three matrices with a row for each constraint. A witness w satisfies it when
 * (M_A w) o (M_B w) = M_C w, where o multiplies row by row. So the key needs no M_C.
 *
 * Let A(x), B(x) and C(x) take the values a = M_A w, b = M_B w and a o b on the n-th roots of
 * unity. Then A B - C is zero on those roots, and x^n - 1 divides it. On a coset of the roots
 * x^n - 1 is a constant, which the key's bases H have absorbed. So the values h of A B - C on that
 * coset stand for the quotient, and nothing is divided. */
static snarkplug_status compute_sums(prover *p, snarkplug_error *error)
{
    TRY(borrow_lanes(p, error));
    TRY(on_each_shard(p, write_witness, error)); /* w goes to the device. */
    TRY(on_each_shard(p, gather_a, error));      /* a = M_A w */
    TRY(on_each_shard(p, gather_b, error));      /* b = M_B w */
    TRY(on_each_shard(p, quotient, error));      /* h = A B - C on the coset */
    TRY(on_each_shard(p, msm, error));           /* The key's bases, weighted by w and h. */
    return return_lanes(p, SNARKPLUG_OK, error); /* The next proof can start. */
}

/* The same sums from a .zkey.opt, for a witness that satisfies the circuit. On the roots themselves
 * the quotient is x (A B - C)' / n. All of that which is linear in w has moved into the bases K',
 * and so a and b do without their constant terms. h is then zero in each row where both are, which
 * is most rows of a real circuit. docs/optimize.md has the derivation. */
static snarkplug_status compute_optimized_sums(prover *p, snarkplug_error *error)
{
    TRY(borrow_lanes(p, error));
    TRY(on_each_shard(p, write_variables, error)); /* w, but for wire 0; add_shards adds that. */
    TRY(on_each_shard(p, gather_a, error));
    TRY(on_each_shard(p, gather_b, error));
    TRY(on_each_shard(p, derivative, error)); /* h = x (A B)' on the roots */
    TRY(on_each_shard(p, msm, error));        /* With K' and G in place of C and H. */
    return return_lanes(p, SNARKPLUG_OK, error);
}

typedef struct first_tasks {
    prover *prover;
    pthread_t caller;
} first_tasks;

/* A GPU has the sums of a small key within SMALL_PROOF_NANOSECONDS. Waking the threads that blind
 * them would add a tenth to that, so where cores are plenty, those threads wait awake. */
enum { SMALL_PROOF_NANOSECONDS = 3000000, PLENTY_OF_THREADS = 8 };

static bool ends_soon(const prover *p)
{
    return is_small_on_gpu(p) && engine_threads(p->key->engine) >= PLENTY_OF_THREADS;
}

/* The caller drives the devices, while an idle thread of the engine does the host's part. */
static snarkplug_status compute_or_prepare(void *argument, size_t task, snarkplug_error *error)
{
    const first_tasks *t = argument;
    prover *p = t->prover;
    if (task == 0)
        return is_optimized(p) ? compute_optimized_sums(p, error) : compute_sums(p, error);
    const bool beside = !pthread_equal(pthread_self(), t->caller);
    if (beside && ends_soon(p))
        pool_keep_awake(p->key->engine->pool, SMALL_PROOF_NANOSECONDS);
    return prepare_ending(p, !beside, error);
}

static snarkplug_status prove(prover *p, snarkplug_error *error)
{
    first_tasks t = {p, pthread_self()};
    TRY(run_together_on(p->key->engine->pool, p->sums_only ? 1 : 2, compute_or_prepare, &t, NULL,
                        error));
    TRY(add_shards(p, error));
    if (p->sums_only)
        return SNARKPLUG_OK;
    TRY(blind_sums(p, error));     /* The points A, B and C, which hide w. */
    return verify_proof(p, error); /* The pairing equation. */
}

snarkplug_status groth16_prove(prover *p, snarkplug_error *error)
{
    for (uint32_t i = 0; i < p->shard_count; i++)
        p->shards[i].status = SNARKPLUG_OK;
    const snarkplug_status status = return_lanes(p, prove(p, error), error);
    pool_keep_awake(p->key->engine->pool, 0);
    /* A file that changed explains any other failure. */
    if (status != SNARKPLUG_OK)
        TRY(check_files(p, error));
    return status;
}

snarkplug_status groth16_finish(prover *p, snarkplug_error *error)
{
    TRY(prepare_ending(p, true, error));
    TRY(blind_sums(p, error));
    return verify_proof(p, error);
}
