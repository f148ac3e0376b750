/* Contexts and lanes, and the counting of memory against the budget. */
#include "reference/context.h"

#include "plugin/common/derivative.h"
#include "plugin/common/estimate.h"
#include "plugin/common/points.h"
#include "plugin/common/poly.h"
#include "plugin/common/word_ntt.h"

#include <gmp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct context_state {
    splug_context head;
    pthread_mutex_t lock;
    uint64_t budget, in_use, peak;
} context_state;

typedef struct counted_block {
    uint64_t bytes;
    uint64_t data[];
} counted_block;

const char backend_name[] = "reference";

const backend_extension backend_extensions[] = {
    {SPLUG_PROFILE_NAME, SPLUG_PROFILE_VERSION, &profile_table},
    {SPLUG_ESTIMATE_NAME, SPLUG_ESTIMATE_VERSION, &estimate_table},
    {SPLUG_DERIVATIVE_NAME, SPLUG_DERIVATIVE_VERSION, &derivative_table},
    {SPLUG_POINTS_NAME, SPLUG_POINTS_VERSION, &points_table},
    {SPLUG_POLY_NAME, SPLUG_POLY_VERSION, &poly_table},
    {SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION, &word_ntt_table},
    {NULL, 0, NULL},
};

static splug_status check_device(uint32_t device, splug_error *error)
{
    if (device != 0)
        return FAIL(error, SPLUG_NO_DEVICE, "the reference has no device %" PRIu32, device);
    return SPLUG_OK;
}

splug_status backend_init(const splug_context *head, const splug_init_args *args,
                          splug_context **context, splug_error *error)
{
    TRY(check_device(args->device, error));
    context_state *state = malloc(sizeof *state);
    if (!state)
        return FAIL_HOST_MEMORY(error);
    *state = (context_state){.head = *head, .budget = args->budget ? args->budget : UINT64_MAX};
    pthread_mutex_init(&state->lock, NULL);
    *context = &state->head;
    return SPLUG_OK;
}

void backend_destroy(splug_context *context)
{
    pthread_mutex_destroy(&((context_state *)context)->lock);
    free(context);
}

splug_status backend_describe(splug_context *context, uint32_t device, splug_info *info,
                              splug_error *error)
{
    snprintf(info->device_name, sizeof info->device_name, "GMP %s", gmp_version);
    info->device_kind = SPLUG_DEVICE_CPU;
    info->device_count = 1;
    info->memory_total = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    info->lanes = 1;
    if (!context)
        return check_device(device, error);
    context_state *state = (context_state *)context;
    pthread_mutex_lock(&state->lock);
    info->budget = state->budget;
    info->memory_in_use = state->in_use;
    info->memory_peak = state->peak;
    pthread_mutex_unlock(&state->lock);
    return SPLUG_OK;
}

/* The reference keeps no tables and no idle workspace. */
splug_status backend_trim(splug_context *context, uint64_t keep, splug_error *error)
{
    (void)context, (void)keep, (void)error;
    return SPLUG_OK;
}

splug_status backend_lane_create(splug_context *context, splug_lane **lane, splug_error *error)
{
    *lane = allocate(context, sizeof **lane, error);
    return *lane ? SPLUG_OK : SPLUG_OUT_OF_MEMORY;
}

void backend_lane_destroy(splug_lane *lane)
{
    release(lane->context, lane);
}

splug_status backend_wait(splug_lane *lane, splug_error *error)
{
    (void)lane, (void)error;
    return SPLUG_OK;
}

void *allocate(splug_context *context, uint64_t bytes, splug_error *error)
{
    context_state *state = (context_state *)context;
    pthread_mutex_lock(&state->lock);
    const uint64_t needed = state->in_use + bytes;
    counted_block *made = needed <= state->budget ? calloc(1, sizeof *made + bytes) : NULL;
    if (made) {
        made->bytes = bytes;
        state->in_use = needed;
        state->peak = needed > state->peak ? needed : state->peak;
    }
    pthread_mutex_unlock(&state->lock);
    if (made)
        return made->data;
    if (needed <= state->budget)
        (void)FAIL_HOST_MEMORY(error);
    else
        (void)FAIL(error, SPLUG_OUT_OF_MEMORY,
                   "this needs at least %" PRIu64 " bytes, and the budget is %" PRIu64, needed,
                   state->budget);
    return NULL;
}

void release(splug_context *context, void *memory)
{
    if (!memory)
        return;
    context_state *state = (context_state *)context;
    counted_block *made = (counted_block *)((char *)memory - offsetof(counted_block, data));
    pthread_mutex_lock(&state->lock);
    state->in_use -= made->bytes;
    pthread_mutex_unlock(&state->lock);
    explicit_bzero(memory, made->bytes);
    free(made);
}

splug_status advance(reference_progress *p, uint64_t steps, splug_error *error)
{
    p->done += steps;
    return p->callback && p->callback(p->user, p->done, p->total) ? FAIL_CANCELLED(error)
                                                                  : SPLUG_OK;
}
