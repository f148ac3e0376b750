#include "lib/queue/backlog.h"

#include <stdlib.h>
#include <string.h>

backlog *backlog_find(const backlog_set *set, const job_owner *owner)
{
    for (backlog *b = TAILQ_FIRST(&set->backlogs); b; b = TAILQ_NEXT(b, link))
        if (b->owner.handle == owner->handle && b->owner.bytes == owner->bytes &&
            strcmp(b->owner.path, owner->path) == 0)
            return b;
    return NULL;
}

static queued_job *find_number(const queued_jobs *jobs, uint64_t number)
{
    queued_job *job = TAILQ_FIRST(jobs);
    while (job && job->result.job != number)
        job = TAILQ_NEXT(job, link);
    return job;
}

queued_job *backlog_find_job(const backlog_set *set, uint64_t number, bool *running)
{
    for (backlog *b = TAILQ_FIRST(&set->backlogs); b; b = TAILQ_NEXT(b, link)) {
        queued_job *job = find_number(&b->running_jobs, number);
        *running = job != NULL;
        if (job || (job = find_number(&b->waiting_jobs, number)))
            return job;
    }
    return NULL;
}

snarkplug_status backlog_add(backlog_set *set, queued_job *job, snarkplug_error *error)
{
    backlog *b = backlog_find(set, &job->owner);
    if (!b) {
        const size_t path_bytes = strlen(job->owner.path) + 1;
        b = calloc(1, sizeof *b + path_bytes);
        if (!b)
            return FAIL_MEMORY(error);
        TAILQ_INIT(&b->waiting_jobs);
        TAILQ_INIT(&b->running_jobs);
        b->owner = job->owner;
        b->owner.path = memcpy(b->path, job->owner.path, path_bytes);
        /* At the front, an owner that submits one job after another would always win. */
        TAILQ_INSERT_TAIL(&set->backlogs, b, link);
        set->count++;
    }
    job->backlog = b;
    TAILQ_INSERT_TAIL(&b->waiting_jobs, job, link);
    b->waiting++;
    set->waiting++;
    return SNARKPLUG_OK;
}

/* Choosing the owner with the fewest running jobs gives each an equal number of workers. Plain
 * turns would give each an equal number of starts, and an owner with slow jobs would soon hold
 * every worker. */
queued_job *backlog_start_next(backlog_set *set)
{
    backlog *next = TAILQ_FIRST(&set->backlogs);
    for (backlog *b = next; b; b = TAILQ_NEXT(b, link))
        if (b->waiting > 0 && (next->waiting == 0 || b->running < next->running))
            next = b;

    queued_job *job = TAILQ_FIRST(&next->waiting_jobs);
    TAILQ_REMOVE(&next->waiting_jobs, job, link);
    TAILQ_INSERT_TAIL(&next->running_jobs, job, link);
    next->waiting--;
    next->running++;
    set->waiting--;
    set->running++;
    return job;
}

void backlog_remove(backlog_set *set, queued_job *job, bool running)
{
    backlog *b = job->backlog;
    if (running) {
        TAILQ_REMOVE(&b->running_jobs, job, link);
        b->running--;
        set->running--;
        /* The owner has had its turn. */
        TAILQ_REMOVE(&set->backlogs, b, link);
        TAILQ_INSERT_TAIL(&set->backlogs, b, link);
    } else {
        TAILQ_REMOVE(&b->waiting_jobs, job, link);
        b->waiting--;
        set->waiting--;
    }
    if (b->waiting + b->running == 0) {
        TAILQ_REMOVE(&set->backlogs, b, link);
        set->count--;
        free(b);
    }
}
