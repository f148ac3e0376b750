/* Jobs that do not block: a bounded queue, whose threads run each job and then call back.
 *
 * Order     The jobs of one key start in the order of their submission, and may end in any order. A
 *           free worker serves the key that has the fewest running jobs, and equal keys take turns.
 *           Each key also has its own capacity. So a flood of jobs for one key neither starves
 *           another key nor fills its part of the queue. For a job that has no key, its circuit or
 *           its verifier counts as one.
 *
 * Lifetime  A job that is accepted gets exactly one callback, and one that is refused gets none.
 *           Submitting copies the structs and the paths. Buffers and handles are borrowed until the
 *           callback begins, which may itself free a buffer, key, circuit or verifier. A job is
 *           named by a number that its queue never uses again, so there is no handle to free.
 *
 * The rules at the top of snarkplug.h apply, and any number of threads share a queue. In the child
 * of a fork, an inherited queue gives SNARKPLUG_FORKED and its jobs never call back.
 */
#ifndef SNARKPLUG_QUEUE_H
#define SNARKPLUG_QUEUE_H

#include "snarkplug.h"
#include "snarkplug_cache.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Queues ----------------------------------------------------------------------------- */

typedef struct snarkplug_queue snarkplug_queue;

typedef struct snarkplug_queue_options {
    uint64_t size;
    /* The most jobs, waiting or running, that each key may have; by default 256. At most 1024 keys
     * have jobs at once. */
    uint32_t capacity;
    /* The most jobs that run at once; by default, enough to keep the engine's devices busy, and its
     * threads too once a job has brought work for the host. */
    uint32_t workers;
} snarkplug_queue_options;

/* `options` may be NULL. Threads start when jobs need them. The queue is closed before its engine,
 * and a process wants one queue, since fairness holds only within it. */
SNARKPLUG_API snarkplug_status snarkplug_queue_open(snarkplug_engine *engine,
                                                    const snarkplug_queue_options *options,
                                                    snarkplug_queue **queue,
                                                    snarkplug_error *error);

/* Waits until no job is left and every callback has returned. That includes jobs submitted in the
 * meantime. SNARKPLUG_TIMED_OUT after `timeout_ns`, unless that is 0; the jobs then go on. */
SNARKPLUG_API snarkplug_status snarkplug_queue_drain(snarkplug_queue *queue, uint64_t timeout_ns,
                                                     snarkplug_error *error);

/* Cancels every job, and returns after the last callback has. A job that one of those callbacks
 * submits is refused with SNARKPLUG_CANCELLED. */
SNARKPLUG_API void snarkplug_queue_close(snarkplug_queue *queue);

typedef struct snarkplug_queue_info {
    uint64_t size;
    uint32_t capacity; /* These two are the options in force. The default for `workers` follows */
    uint32_t workers;  /* the devices, so it may change once the first key has been loaded. */
    uint64_t waiting;  /* These two count the jobs of the key asked about, or of all keys. */
    uint64_t running;
    uint64_t accepted; /* The rest count the jobs of all keys, since the queue was opened. */
    uint64_t refused;  /* For want of room. */
    uint64_t succeeded;
    uint64_t cancelled;
    uint64_t timed_out;
    uint64_t failed; /* With any other status. */
} snarkplug_queue_info;

/* `key` may be NULL. It waits for no job. */
SNARKPLUG_API snarkplug_status snarkplug_queue_describe(snarkplug_queue *queue,
                                                        const snarkplug_key *key,
                                                        snarkplug_queue_info *info,
                                                        snarkplug_error *error);

/* ---- Jobs ------------------------------------------------------------------------------- */

/* Made and sized by the library. */
typedef struct snarkplug_job_result {
    uint64_t size;
    uint64_t job; /* Its number. */
    snarkplug_status status;
    uint32_t reserved;
    uint64_t queue_ns;      /* From its acceptance until it started, or ended without starting. */
    uint64_t run_ns;        /* From its start to its end; 0 if it never started. */
    snarkplug_proof *proof; /* NULL if none was made. To keep it, set this to NULL. */
    snarkplug_error error;  /* Empty after a success. */
    snarkplug_witness *witness;         /* From SNARKPLUG_TASK_CALCULATE. Keep it as a proof. */
    const snarkplug_input_fault *fault; /* Never NULL. Its kind is 0 unless the inputs failed. */
} snarkplug_job_result;

/* Frees a result and what it points to. Any thread may, also after the queue is closed. */
SNARKPLUG_API void snarkplug_job_result_free(snarkplug_job_result *result);

/* Takes over a job's result. It runs on one of the queue's threads, with no lock held, and possibly
 * before snarkplug_queue_submit has returned. Several may run at once, and each keeps its thread
 * from other jobs. It may call the library, but must not wait for the queue: there, draining and
 * SNARKPLUG_JOB_WAIT give SNARKPLUG_BAD_ARGUMENT, and closing does nothing. */
typedef void (*snarkplug_job_fn)(void *user, snarkplug_job_result *result);

enum {
    /* Where the queue is full, wait for room. If the job's time runs out first, it is refused with
     * SNARKPLUG_TIMED_OUT. */
    SNARKPLUG_JOB_WAIT = 1
};

/* What a job does, and which of its arguments that takes. The others are left zero. */
enum {
    SNARKPLUG_TASK_PROVE = 0,     /* A key, and `prove`. */
    SNARKPLUG_TASK_FULLPROVE = 1, /* A key, a circuit, `calculate`, and optionally `prove`. */
    SNARKPLUG_TASK_CALCULATE = 2, /* A circuit, and `calculate`. */
    SNARKPLUG_TASK_VERIFY = 3     /* A verifier, and `verify`. The job's status is the verdict. */
};

typedef struct snarkplug_job_args {
    uint64_t size;
    snarkplug_job_fn done;
    void *user;
    uint64_t flags; /* SNARKPLUG_JOB_ */
    /* Counted from the submission; 0 for no limit. A job that is past it is stopped as if it were
     * cancelled, and ends in SNARKPLUG_TIMED_OUT. */
    uint64_t timeout_ns;
    /* Either a loaded key, or a cache and the key to look up there, as snarkplug_cache_prove does.
     * The queue takes equal paths, and buffers of equal size, as one key. */
    snarkplug_key *key;
    snarkplug_cache *cache;
    snarkplug_source zkey;
    /* As for snarkplug_prove. The progress callback runs on the job's worker. */
    const snarkplug_prove_args *prove;
    uint64_t task; /* SNARKPLUG_TASK_ */
    /* Either a loaded circuit, or one to look up in `cache`. */
    snarkplug_circuit *circuit;
    snarkplug_source wasm;
    /* As for snarkplug_calculate, but with no `fault`: the job's result has that. */
    const snarkplug_calculate_args *calculate;
    /* Either a loaded verifier, or snarkjs's JSON, which is parsed for this job alone. */
    const snarkplug_verifier *verifier;
    snarkplug_source verification_key;
    const snarkplug_verify_json_args *verify;
} snarkplug_job_args;

/* Reads no file and no buffer. SNARKPLUG_QUEUE_FULL where the key is at its capacity. `job` may be
 * NULL; it gets the job's number before the callback can run, or 0 after a refusal. */
SNARKPLUG_API snarkplug_status snarkplug_queue_submit(snarkplug_queue *queue,
                                                      const snarkplug_job_args *args, uint64_t *job,
                                                      snarkplug_error *error);

/* Asks a job to end in SNARKPLUG_CANCELLED, and does not wait. A waiting job ends at once, even
 * while every worker is busy. A running job ends at its next report of progress, and so may still
 * succeed. Returns 1, or 0 if there is no such job any more. */
SNARKPLUG_API uint32_t snarkplug_queue_cancel(snarkplug_queue *queue, uint64_t job);

#ifdef __cplusplus
}
#endif

#endif
