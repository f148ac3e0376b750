/* What a job does. The queue decides when it runs, and knows nothing else about it. A new kind of
 * job adds its arguments here, and its steps to queued_job_run. */
#ifndef LIB_QUEUE_JOB_H
#define LIB_QUEUE_JOB_H

#include "lib/base/error.h"

#include <snarkplug_queue.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/queue.h>

/* Jobs of one owner have one capacity, and take turns with the jobs of other owners. */
typedef struct job_owner {
    const void *handle; /* The key, the circuit, the verifier or the cache; NULL for a verification
                           key's JSON. */
    const char *path;   /* A cached file, or "". */
    uint64_t bytes;     /* The size of a cached buffer, or 0. */
} job_owner;

typedef struct queued_job {
    snarkplug_job_result result; /* First, so that freeing the result frees the job. */
    snarkplug_job_args args;
    snarkplug_prove_args prove;
    snarkplug_calculate_args calculate;
    snarkplug_verify_json_args verify;
    snarkplug_input_fault fault;
    job_owner owner;
    uint64_t deadline;
    atomic_bool cancelled;

    /* The queue's own, under its lock. */
    TAILQ_ENTRY(queued_job) link;
    struct backlog *backlog;
    uint64_t accepted_at;

    char paths[]; /* The copies that the arguments point to. */
} queued_job;

typedef TAILQ_HEAD(queued_jobs, queued_job) queued_jobs;

/* Checks and copies the caller's arguments. snarkplug_job_result_free frees the job. */
snarkplug_status queued_job_create(const snarkplug_job_args *given, queued_job **job,
                                   snarkplug_error *error);

/* SNARKPLUG_CANCELLED or SNARKPLUG_TIMED_OUT if the job must not go on. */
snarkplug_status queued_job_check(const queued_job *job, snarkplug_error *error);

/* Does the job on the calling thread, and fills its result. */
void queued_job_run(queued_job *job);

#endif
