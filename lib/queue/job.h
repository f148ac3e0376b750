/* What a job does. The queue decides when it runs, and knows nothing else about it. A new kind of
 * job adds its arguments here, and its steps to queued_job_run. */
#ifndef LIB_QUEUE_JOB_H
#define LIB_QUEUE_JOB_H

#include "lib/base/error.h"

#include <snarkplug_queue.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/queue.h>

/* The deadline of a job that has none. Times are those of clock_nanoseconds. */
#define NO_DEADLINE UINT64_MAX

/* Jobs of one owner have one capacity, and take turns with the jobs of other owners. */
typedef struct job_owner {
    const void *handle; /* The key, or the cache. */
    const char *path;   /* A cached key's file, or "". */
    uint64_t bytes;     /* A cached key's buffer, or 0. */
} job_owner;

typedef struct queued_job {
    snarkplug_job_result result; /* First, so that freeing the result frees the job. */
    snarkplug_job_args args;
    snarkplug_prove_args prove;
    job_owner owner;
    uint64_t deadline;
    atomic_bool cancelled;

    /* The queue's own, under its lock. */
    TAILQ_ENTRY(queued_job) link;
    struct backlog *backlog;
    uint64_t accepted_at;

    char paths[]; /* The copies that `args` and `prove` point to. */
} queued_job;

typedef TAILQ_HEAD(queued_jobs, queued_job) queued_jobs;

/* The time that lies `timeout_ns` ahead, or NO_DEADLINE for 0. */
uint64_t deadline_after(uint64_t timeout_ns);

/* Checks and copies the caller's arguments. snarkplug_job_result_free frees the job. */
snarkplug_status queued_job_create(const snarkplug_job_args *given, queued_job **job,
                                   snarkplug_error *error);

/* SNARKPLUG_CANCELLED or SNARKPLUG_TIMED_OUT if the job must not go on. */
snarkplug_status queued_job_check(const queued_job *job, snarkplug_error *error);

/* Does the job on the calling thread, and fills its result. */
void queued_job_run(queued_job *job);

#endif
