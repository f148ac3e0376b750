#include "tests/library/faulty_plugin.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_HANDLES = 64 };

static faulty_controls controls;
static const splug_table *cpu;
static splug_table table;

/* Which device each context and lane belongs to. */
static struct {
    const void *handle;
    faulty_device *device;
} owners[MAX_HANDLES];
static pthread_mutex_t owners_lock = PTHREAD_MUTEX_INITIALIZER;

faulty_controls *faulty(void)
{
    return &controls;
}

/* Gives the device of `old`, whose entry then stands for `handle` and, unless NULL, `device`. */
static faulty_device *exchange(const void *old, const void *handle, faulty_device *device)
{
    pthread_mutex_lock(&owners_lock);
    size_t i = 0;
    while (owners[i].handle != old)
        if (++i == MAX_HANDLES)
            abort();
    faulty_device *found = owners[i].device;
    owners[i].handle = handle;
    owners[i].device = device ? device : found;
    pthread_mutex_unlock(&owners_lock);
    return found;
}

static faulty_device *device_of(const void *handle)
{
    return exchange(handle, handle, NULL);
}

static splug_status refuse(splug_status status, splug_error *error)
{
    *error = (splug_error){.item = SPLUG_NO_INDEX, .index = SPLUG_NO_INDEX};
    snprintf(error->text, sizeof error->text, "injected status %u", status);
    return status;
}

static splug_status init(const splug_init_args *args, splug_context **context, splug_error *error)
{
    controls.init_calls++;
    if (controls.init_status || args->device >= FAULTY_DEVICES)
        return refuse(controls.init_status ? controls.init_status : SPLUG_NO_DEVICE, error);
    splug_init_args own = *args;
    own.device = 0;
    const splug_status status = cpu->init(&own, context, error);
    if (status == SPLUG_OK)
        exchange(NULL, *context, &controls.devices[args->device]);
    return status;
}

static void destroy(splug_context *context)
{
    if (context)
        exchange(context, NULL, NULL);
    cpu->destroy(context);
}

static splug_status describe(splug_context *context, uint32_t device, splug_info *info,
                             splug_error *error)
{
    (void)device;
    const splug_status status = cpu->describe(context, 0, info, error);
    info->device_count = FAULTY_DEVICES;
    info->lanes = FAULTY_LANES;
    info->lost = context && device_of(context)->lost;
    return status;
}

static splug_status lane_create(splug_context *context, splug_lane **lane, splug_error *error)
{
    const splug_status status = cpu->lane_create(context, lane, error);
    if (status == SPLUG_OK)
        exchange(NULL, *lane, device_of(context));
    return status;
}

static void lane_destroy(splug_lane *lane)
{
    controls.lanes_destroyed += lane != NULL;
    if (controls.before_lane_destroy)
        controls.before_lane_destroy();
    if (lane)
        exchange(lane, NULL, NULL);
    cpu->lane_destroy(lane);
}

static splug_status vector_create(splug_lane *lane, const splug_vector_args *args,
                                  splug_vector **vector, splug_error *error)
{
    const bool fits = ++controls.vectors <= controls.vector_limit || !controls.vector_limit;
    const splug_status status =
        fits ? cpu->vector_create(lane, args, vector, error) : refuse(SPLUG_OUT_OF_MEMORY, error);
    controls.vectors -= status != SPLUG_OK;
    return status;
}

static void vector_free(splug_vector *vector)
{
    controls.vectors -= vector != NULL;
    cpu->vector_free(vector);
}

static splug_status bases_load(splug_context *context, const splug_bases_args *args,
                               splug_bases **bases, splug_error *error)
{
    if (controls.load_status)
        return refuse(controls.load_status, error);
    for (uint64_t i = 0; i < args->set_count; i++)
        device_of(context)->points_loaded += args->sets[i].count;
    return cpu->bases_load(context, args, bases, error);
}

static splug_status msm(splug_lane *lane, const splug_msm_args *args, splug_error *error)
{
    faulty_device *device = device_of(lane);
    device->msm_calls++;
    if (controls.before_msm)
        controls.before_msm();
    if (device->lost || controls.msm_status)
        return refuse(device->lost ? SPLUG_DEVICE_LOST : controls.msm_status, error);
    const splug_status status = cpu->msm(lane, args, error);
    if (device->wrong_sums > 0 && device->wrong_sums-- > 0) {
        const size_t bytes = SPLUG_POINT_BYTES(args->jobs->curve, SPLUG_G1);
        memcpy(args->jobs[1].sum, args->jobs[2].sum, bytes);
        if (controls.wrong_sums_vary && device->wrong_sums % 2)
            memset(args->jobs[1].sum, 0, bytes);
    }
    return status;
}

static void wrap_cpu(void)
{
    cpu = ((splug_get_table_fn)dlsym(dlopen(CPU_PLUGIN, RTLD_NOW), SPLUG_ENTRY_NAME))(SPLUG_MAJOR);
    table = *cpu;
    table.name = "cuda";
    table.init = init;
    table.destroy = destroy;
    table.describe = describe;
    table.lane_create = lane_create;
    table.lane_destroy = lane_destroy;
    table.vector_create = vector_create;
    table.vector_free = vector_free;
    table.bases_load = bases_load;
    table.msm = msm;
}

__attribute__((visibility("default"))) const splug_table *splug_get_table(uint32_t major)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, wrap_cpu);
    return major == SPLUG_MAJOR ? &table : NULL;
}
