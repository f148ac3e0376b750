/* Loading a key, watching its files, and moving it: to the CPU when its devices fail, and to its
 * plain bases when its .zkey.opt does. */
#include "lib/groth16/key.h"

#include "lib/base/sized.h"
#include "lib/base/together.h"
#include "lib/groth16/sharded.h"
#include "support/clock.h"

#include <stdlib.h>
#include <unistd.h>

/* What a BN254 proof costs the CPU plugin on one core with IFMA, midway between a witness of bits
 * and one of full-width values. They decide only whether "auto" starts the GPU. */
#define CORE_SECONDS_PER_WIRE 3.2e-6
#define CORE_SECONDS_PER_ROW 2.0e-6
#define OPTIMIZED_ROW_FACTOR 0.6
#define SLOWDOWN_WITHOUT_IFMA 2.4

/* About where a plugin's tables have saved the time that they took to make. */
enum { PROOFS_WORTH_TABLES = 32 };

enum { PAGE_BYTES = 4096, BYTES_PER_TOUCH_TASK = 1 << 20 };

typedef struct key_loader {
    snarkplug_key *key;
    double proofs; /* How many are expected. */
    row_index rows;
    device_group *group;
    atomic_bool started; /* Or failed to. */
} key_loader;

static double core_seconds(const snarkplug_key *key, double proofs)
{
    const zkey *z = &key->zkey;
    const double width = (double)z->curve->fq.words / 4;
    const double rows =
        (double)zkey_rows(z) * (key->optimization.usable ? OPTIMIZED_ROW_FACTOR : 1);
    const double one_proof = CORE_SECONDS_PER_WIRE * z->wires + CORE_SECONDS_PER_ROW * rows;
    arith_path path;
    arith_path_choose(&path);
    const double slowdown = path == ARITH_IFMA ? 1 : SLOWDOWN_WITHOUT_IFMA;
    return proofs * one_proof * slowdown * width * width / key->plan.count;
}

typedef struct page_range {
    const uint8_t *start;
    uint64_t bytes;
    const atomic_bool *stop;
} page_range;

static void touch_pages(void *argument, size_t task, unsigned worker)
{
    (void)worker;
    const page_range *t = argument;
    const uint64_t first = task * (uint64_t)BYTES_PER_TOUCH_TASK;
    for (uint64_t i = first; i < first + BYTES_PER_TOUCH_TASK && i < t->bytes && !*t->stop;
         i += PAGE_BYTES)
        (void)*(const volatile uint8_t *)(t->start + i);
}

static const optimized_bases *usable_bases(const snarkplug_key *key)
{
    return key->optimization.usable ? &key->optimization.bases : NULL;
}

/* Brings the bases in from the disk and the page cache, for as long as the device is starting. */
static void fault_in_bases(key_loader *l)
{
    const snarkplug_key *key = l->key;
    const key_shard part =
        shard_plan(&key->zkey, usable_bases(key), NULL, key->plan.index, key->plan.count, false);
    for (int q = 0; q < QUERY_COUNT && key->input.kind == INPUT_MAPPED && !l->started; q++) {
        page_range t = {shard_points(&part, q),
                        part.ranges[q].count * key->zkey.queries[q].group->point_bytes,
                        &l->started};
        pool_run(key->engine->pool, t.bytes / BYTES_PER_TOUCH_TASK, touch_pages, &t);
    }
}

/* Task 0 starts the devices, and task 1 does the host's part of loading. Starting CUDA takes longer
 * than reading the key, so the two overlap. */
static snarkplug_status start_or_prepare(void *argument, size_t task, snarkplug_error *error)
{
    key_loader *l = argument;
    snarkplug_key *key = l->key;
    if (task == 0) {
        const snarkplug_status status =
            engine_start(key->engine, core_seconds(key, l->proofs), &l->group, error);
        l->started = true;
        return status;
    }
    TRY(row_index_build(&l->rows, &key->zkey, key->engine->pool, error));
    TRY(verifier_from_zkey(&key->verifier, &key->zkey, key->plan.often, error));
    TRY(blinder_init(&key->blinder, &key->verifier.key, &key->zkey, key->plan.often, error));
    fault_in_bases(l);
    return SNARKPLUG_OK;
}

static void count_optimized(snarkplug_key *key, bool optimized)
{
    if (atomic_exchange(&key->optimized, optimized) != optimized)
        key->engine->optimized_keys += optimized ? 1 : (uint64_t)-1;
}

/* Of the processes that hold a key's shards, one speaks for all. */
static void report_dropped(snarkplug_key *key, const char *reason)
{
    key->engine->optimized_dropped++;
    engine_log(key->engine, key->plan.index == 0 ? SNARKPLUG_LOG_WARNING : SNARKPLUG_LOG_INFO,
               "%s; the key is used without it", reason);
}

/* Puts the key on the loader's devices, and sends new proofs there. */
static snarkplug_status make_resident(key_loader *l, snarkplug_error *error)
{
    snarkplug_key *key = l->key;
    resident_key *made = NULL;
    TRY(resident_key_load(&key->zkey, usable_bases(key), &l->rows, l->group, key->plan, &made,
                          error));
    key->abandoned = atomic_exchange(&key->resident, made);
    count_optimized(key, resident_key_is_optimized(made));
    if (key->optimization.usable)
        engine_log(key->engine, SNARKPLUG_LOG_INFO, "%s: %s", key->optimization.bases.name,
                   key->optimized ? "in use" : "not used: the plugin lacks the extension for it");
    return SNARKPLUG_OK;
}

static snarkplug_status load(key_loader *l, const snarkplug_key_args *args, snarkplug_error *error)
{
    snarkplug_key *key = l->key;
    snarkplug_engine *engine = key->engine;
    const uint64_t begun = clock_nanoseconds();
    TRY(container_open(&key->input, &args->zkey, "the key", error));
    TRY(zkey_read(&key->zkey, &key->input, error));
    /* A buffer is copied only once it is known to be a key, and is then read from the copy. */
    if (key->input.kind == INPUT_BORROWED && !(args->flags & SNARKPLUG_KEY_BORROW)) {
        TRY(input_keep(&key->input, error));
        TRY(zkey_read(&key->zkey, &key->input, error));
    }
    memcpy(key->header, key->zkey.header.data, key->zkey.header.size);
    TRY(zkey_check_header(&key->zkey, error));
    if (key->plan.index == 0 && !zkey_has_contribution(&key->zkey))
        engine_log(engine, SNARKPLUG_LOG_WARNING,
                   "%s: the key has had no contribution, so anyone can forge its proofs",
                   key->zkey.name);
    snarkplug_error refusal;
    if (optimization_open(&key->optimization, args, &key->zkey, &engine->settings, &refusal) !=
        SNARKPLUG_OK) {
        input_close(&key->optimization.input);
        report_dropped(key, refusal.text);
    }
    TRY(run_together(2, start_or_prepare, l, error));

    const uint64_t started = clock_nanoseconds();
    const snarkplug_status status = make_resident(l, error);
    if (status != SNARKPLUG_OK) {
        TRY(engine_fall_back(engine, status, engine->proofs == 0, &l->group, error));
        TRY(make_resident(l, error));
    }
    engine_log(engine, SNARKPLUG_LOG_INFO, "%s: read and started in %.1f ms, loaded in %.1f ms",
               key->zkey.name, (double)(started - begun) / 1e6,
               (double)(clock_nanoseconds() - started) / 1e6);
    return SNARKPLUG_OK;
}

snarkplug_status key_load_shard(snarkplug_engine *engine, const snarkplug_key_args *given,
                                uint32_t index, uint32_t count, snarkplug_key **key,
                                snarkplug_error *error)
{
    if (!key)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "key is NULL");
    *key = NULL;
    TRY(engine_check(engine, error));
    snarkplug_key_args args;
    TRY(sized_read(&args, sizeof args, given, "args", error));
    if (args.flags & ~(uint64_t)(SNARKPLUG_KEY_OFTEN | SNARKPLUG_KEY_BORROW | SNARKPLUG_KEY_SPLIT |
                                 SNARKPLUG_KEY_PLAIN))
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "args->flags: unknown flag");

    key_loader l = {.key = calloc(1, sizeof *l.key)};
    if (!l.key)
        return FAIL_MEMORY(error);
    l.key->engine = engine;
    l.proofs = args.flags & SNARKPLUG_KEY_OFTEN ? INFINITY
               : args.expected_proofs           ? (double)args.expected_proofs
                                                : 1;
    l.key->plan =
        (key_plan){index, count, l.proofs >= PROOFS_WORTH_TABLES, args.flags & SNARKPLUG_KEY_SPLIT};
    pthread_mutex_init(&l.key->moving, NULL);
    engine->keys++;

    snarkplug_status status = load(&l, &args, error);
    row_index_free(&l.rows);
    if (input_check_unchanged(&l.key->input, error) != SNARKPLUG_OK)
        status = SNARKPLUG_FILE_CHANGED;
    if (status == SNARKPLUG_OK)
        *key = l.key;
    else
        snarkplug_key_free(l.key);
    return status;
}

snarkplug_status snarkplug_key_load(snarkplug_engine *engine, const snarkplug_key_args *args,
                                    snarkplug_key **key, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    return key_load_shard(engine, args, 0, 1, key, error);
}

void snarkplug_key_free(snarkplug_key *key)
{
    if (!key || key->engine->process != getpid())
        return;
    /* Idle lanes hold this key's last witnesses. They stay in being while another key may use them.
     */
    if (--key->engine->keys == 0 && key->resident)
        engine_wipe_lanes(key->engine);
    count_optimized(key, false);
    resident_key_free(key->resident);
    resident_key_free(key->abandoned);
    blinder_free(&key->blinder);
    free(key->verifier.key.inputs);
    input_close(&key->input);
    input_close(&key->optimization.input);
    pthread_mutex_destroy(&key->moving);
    free(key);
}

const snarkplug_verifier *snarkplug_key_verifier(const snarkplug_key *key)
{
    return key ? &key->verifier : NULL;
}

snarkplug_status key_check(const snarkplug_key *key, snarkplug_error *error)
{
    return key ? engine_check(key->engine, error)
               : FAIL(error, SNARKPLUG_BAD_ARGUMENT, "key is NULL");
}

/* `cp -p` can replace a key without changing its size or its time of writing. Every contribution
 * changes the header, so that is compared too. It is not read through the mapping, which a writer
 * may cut short at any moment. */
snarkplug_status key_check_file(const snarkplug_key *key, snarkplug_error *error)
{
    TRY(input_check_unchanged(&key->input, error));
    if (key->input.kind != INPUT_MAPPED)
        return SNARKPLUG_OK;
    const section *header = &key->zkey.header;
    uint8_t now[MAX_HEADER_BYTES];
    if (pread(key->input.fd, now, header->size, header->data - key->input.data) !=
            (ssize_t)header->size ||
        memcmp(now, key->header, header->size) != 0)
        return FAIL(error, SNARKPLUG_FILE_CHANGED, "%s: the file was changed while in use",
                    key->input.name);
    return SNARKPLUG_OK;
}

/* ---- Giving up the .zkey.opt -------------------------------------------------------------- */

/* The caller holds `moving`. */
static void drop_optimized(snarkplug_key *key, const char *reason)
{
    if (!atomic_exchange(&key->optimization.usable, false))
        return;
    count_optimized(key, false);
    report_dropped(key, reason);
}

/* Verification would catch changed points, but not a mapping that was cut short. The caller holds
 * `moving`. */
static void check_optimized_file(snarkplug_key *key)
{
    snarkplug_error change;
    if (input_check_unchanged(&key->optimization.input, &change) != SNARKPLUG_OK)
        drop_optimized(key, change.text);
}

bool key_keeps_optimized(snarkplug_key *key)
{
    pthread_mutex_lock(&key->moving);
    check_optimized_file(key);
    pthread_mutex_unlock(&key->moving);
    return key->optimization.usable;
}

void key_drop_optimized(snarkplug_key *key, const char *reason)
{
    snarkplug_error line;
    pthread_mutex_lock(&key->moving);
    if (key->optimization.usable) {
        error_set(&line, "%s: %s", key->optimization.bases.name, reason);
        drop_optimized(key, line.text);
    }
    pthread_mutex_unlock(&key->moving);
}

snarkplug_status key_plain_twin(snarkplug_key *key, resident_key *optimized, resident_key **plain,
                                snarkplug_error *error)
{
    pthread_mutex_lock(&key->moving);
    const snarkplug_status status = resident_key_twin(optimized, false, plain, error);
    pthread_mutex_unlock(&key->moving);
    return status;
}

/* Sends new proofs to a twin of `optimized`, which the caller holds, if its file is of no more use.
 */
static snarkplug_status move_to_plain(snarkplug_key *key, resident_key *optimized,
                                      snarkplug_error *error)
{
    snarkplug_status status = SNARKPLUG_OK;
    pthread_mutex_lock(&key->moving);
    check_optimized_file(key);
    if (key->resident == optimized && !key->optimization.usable) {
        resident_key *plain = NULL;
        status = resident_key_twin(optimized, key->plan.often, &plain, error);
        if (status == SNARKPLUG_OK) {
            key->resident = plain;
            optimized->retiring = true;
        }
    }
    pthread_mutex_unlock(&key->moving);
    return status;
}

snarkplug_status key_hold(snarkplug_key *key, resident_key **resident, snarkplug_error *error)
{
    for (;; key_release(*resident)) {
        *resident = key->resident;
        (*resident)->users++;
        /* It may have been retired before it was counted. */
        if (*resident != key->resident)
            continue;
        if (!resident_key_is_optimized(*resident) ||
            (key->optimization.usable &&
             input_check_unchanged(&key->optimization.input, error) == SNARKPLUG_OK))
            return SNARKPLUG_OK;
        TRY(move_to_plain(key, *resident, error));
    }
}

/* Until `retiring` is set, new calls may take the key, also just after the count was seen at 0. So
 * the count that decides is read after that flag. */
void key_release(resident_key *resident)
{
    resident->users--;
    if (resident->retiring && resident->users == 0 && atomic_exchange(&resident->retiring, false))
        resident_key_retire(resident);
}

/* ---- Falling back ------------------------------------------------------------------------- */

static snarkplug_status move_to_cpu(key_loader *l, snarkplug_status status, snarkplug_error *error)
{
    snarkplug_key *key = l->key;
    TRY(engine_fall_back(key->engine, status, false, &l->group, error));
    TRY(key_check_file(key, error));
    check_optimized_file(key);
    TRY(row_index_build(&l->rows, &key->zkey, key->engine->pool, error));
    return make_resident(l, error);
}

snarkplug_status key_fall_back(snarkplug_key *key, const resident_key *failed,
                               snarkplug_status status, snarkplug_error *error)
{
    key_loader l = {.key = key, .group = failed->group};
    pthread_mutex_lock(&key->moving);
    status = key->resident == failed ? move_to_cpu(&l, status, error) : SNARKPLUG_OK;
    pthread_mutex_unlock(&key->moving);
    row_index_free(&l.rows);
    return status;
}
