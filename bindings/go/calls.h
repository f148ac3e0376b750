/* The table's entries as functions, since Go cannot call a function pointer.
 *
 * cgo also forbids passing Go memory that holds a pointer to Go memory. So an argument struct
 * arrives here with handles and numbers only, and each pointer to data arrives beside it, which
 * pins that data for the length of the call. The caller's data never arrives as a void pointer:
 * cgo would search the whole Go object around it for pointers, and panic on finding one. */
#ifndef BINDINGS_GO_CALLS_H
#define BINDINGS_GO_CALLS_H

#include <dlfcn.h>
#include <splug.h>
#include <splug_poly.h>
#include <stdio.h>
#include <stdlib.h>

/* dlerror is per thread, so it is read here, before the goroutine can move. A plugin that opens
 * stays loaded for the life of the process. */
static inline const splug_table *open_table(const char *path, splug_error *error)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        snprintf(error->text, sizeof error->text, "%s", dlerror());
        return NULL;
    }
    const splug_get_table_fn entry = (splug_get_table_fn)dlsym(library, SPLUG_ENTRY_NAME);
    const splug_table *table = entry ? entry(SPLUG_MAJOR) : NULL;
    if (table && SPLUG_HAS(splug_table, table, msm))
        return table;
    snprintf(error->text, sizeof error->text, "%s is not a plugin of ABI %u", path, SPLUG_MAJOR);
    dlclose(library);
    return NULL;
}

static inline const splug_poly_table *find_poly(const splug_table *table)
{
    if (!SPLUG_HAS(splug_table, table, extension) || !table->extension)
        return NULL;
    return table->extension(SPLUG_POLY_NAME, SPLUG_POLY_VERSION);
}

static inline splug_status call_init(const splug_table *table, splug_init_args args,
                                     splug_context **context, splug_error *error)
{
    return table->init(&args, context, error);
}

static inline void call_destroy(const splug_table *table, splug_context *context)
{
    table->destroy(context);
}

static inline splug_status call_describe(const splug_table *table, splug_context *context,
                                         splug_info *info, splug_error *error)
{
    return table->describe(context, 0, info, error);
}

static inline splug_status call_trim(const splug_table *table, splug_context *context,
                                     uint64_t keep, splug_error *error)
{
    return table->trim(context, keep, error);
}

static inline splug_status call_lane_create(const splug_table *table, splug_context *context,
                                            splug_lane **lane, splug_error *error)
{
    return table->lane_create(context, lane, error);
}

static inline void call_lane_destroy(const splug_table *table, splug_lane *lane)
{
    table->lane_destroy(lane);
}

static inline splug_status call_wait(const splug_table *table, splug_lane *lane, splug_error *error)
{
    return table->wait(lane, error);
}

static inline splug_status call_vector_create(const splug_table *table, splug_lane *lane,
                                              splug_vector_args args, splug_vector **vector,
                                              splug_error *error)
{
    return table->vector_create(lane, &args, vector, error);
}

static inline void call_vector_free(const splug_table *table, splug_vector *vector)
{
    table->vector_free(vector);
}

static inline splug_status call_write(const splug_table *table, splug_lane *lane,
                                      splug_write_args args, const char *source, splug_error *error)
{
    args.source = source;
    return table->write(lane, &args, error);
}

static inline splug_status call_read(const splug_table *table, splug_lane *lane,
                                     splug_read_args args, char *target, splug_error *error)
{
    args.target = target;
    return table->read(lane, &args, error);
}

static inline splug_status call_bases_load(const splug_table *table, splug_context *context,
                                           splug_bases_args args, const splug_base_set *sets,
                                           splug_bases **bases, splug_error *error)
{
    args.sets = sets;
    return table->bases_load(context, &args, bases, error);
}

static inline void call_bases_free(const splug_table *table, splug_bases *bases)
{
    table->bases_free(bases);
}

static inline splug_status call_matrix_load(const splug_table *table, splug_context *context,
                                            splug_matrix_args args, const uint64_t *row_starts,
                                            const char *columns, const char *coefficients,
                                            splug_matrix **matrix, splug_error *error)
{
    args.row_starts = row_starts;
    args.columns = columns;
    args.coefficients = coefficients;
    return table->matrix_load(context, &args, matrix, error);
}

static inline void call_matrix_free(const splug_table *table, splug_matrix *matrix)
{
    table->matrix_free(matrix);
}

static inline splug_status call_gather(const splug_table *table, splug_lane *lane,
                                       splug_gather_args args, splug_error *error)
{
    return table->gather(lane, &args, error);
}

static inline splug_status call_quotient(const splug_table *table, splug_lane *lane,
                                         splug_quotient_args args, const void *root,
                                         const void *shift, splug_error *error)
{
    args.root = root;
    args.shift = shift;
    return table->quotient(lane, &args, error);
}

/* The jobs come with no pointers. Their terms lie one after another, and so do their sums. */
static inline splug_status call_msm(const splug_table *table, splug_lane *lane,
                                    const splug_msm_job *jobs, uint64_t job_count,
                                    const splug_msm_term *terms, void *sums, splug_error *error)
{
    splug_msm_job *linked = calloc(job_count + 1, sizeof *linked);
    if (!linked) {
        *error = (splug_error){SPLUG_NO_INDEX, SPLUG_NO_INDEX, "", "out of host memory"};
        return SPLUG_OUT_OF_MEMORY;
    }
    for (uint64_t i = 0, term = 0, byte = 0; i < job_count; i++) {
        linked[i] = jobs[i];
        linked[i].terms = terms ? terms + term : NULL;
        linked[i].sum = (char *)sums + byte;
        term += jobs[i].term_count;
        byte += SPLUG_POINT_BYTES(jobs[i].curve, jobs[i].group);
    }
    const splug_msm_args args = {.size = sizeof args, .jobs = linked, .job_count = job_count};
    const splug_status status = table->msm(lane, &args, error);
    free(linked);
    return status;
}

static inline splug_status call_ntt(const splug_poly_table *poly, splug_lane *lane,
                                    splug_ntt_args args, const void *root, const void *shift,
                                    splug_error *error)
{
    args.root = root;
    args.shift = shift;
    return poly->ntt(lane, &args, error);
}

static inline splug_status call_elementwise(const splug_poly_table *poly, splug_lane *lane,
                                            splug_elementwise_args args, const void *factor,
                                            splug_error *error)
{
    args.factor = factor;
    return poly->elementwise(lane, &args, error);
}

#endif
