/* Which job runs next. Each owner's jobs form a backlog, which exists while any of them waits or
 * runs. Nothing here locks or waits: the queue calls it under its own lock. */
#ifndef LIB_QUEUE_BACKLOG_H
#define LIB_QUEUE_BACKLOG_H

#include "lib/queue/job.h"

typedef struct backlog {
    TAILQ_ENTRY(backlog) link;
    queued_jobs waiting_jobs; /* The oldest first. */
    queued_jobs running_jobs;
    uint32_t waiting;
    uint32_t running;
    job_owner owner;
    char path[]; /* The owner's. */
} backlog;

typedef struct backlog_set {
    TAILQ_HEAD(, backlog) backlogs; /* The one that was served longest ago comes first. */
    uint32_t count;
    uint64_t waiting; /* Over all backlogs. */
    uint64_t running;
} backlog_set;

/* NULL if the owner has no job. */
backlog *backlog_find(const backlog_set *set, const job_owner *owner);

/* The waiting or running job of that number, or NULL. */
queued_job *backlog_find_job(const backlog_set *set, uint64_t number, bool *running);

/* Lets the job wait at the end of its owner's backlog. */
snarkplug_status backlog_add(backlog_set *set, queued_job *job, snarkplug_error *error);

/* Marks the next job as running, and gives it. In: a job is waiting. */
queued_job *backlog_start_next(backlog_set *set);

/* Takes a job out. Its backlog is freed with its last job. */
void backlog_remove(backlog_set *set, queued_job *job, bool running);

#endif
