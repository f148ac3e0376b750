/* What a plugin implements behind the shared table. That part of a plugin is called its backend.
 *
 * The table in this folder does all that the ABI asks of every plugin alike. It widens short
 * structs, checks each argument and refuses calls after a fork. So a backend sees only full-size
 * structs, plain C arrays, valid ranges and roots, and an `error` that is not NULL. A write, read,
 * probe, msm or group_fft of no elements or no jobs never reaches it.
 *
 * The checks of element data are left to the backend, which makes them while it reads that data:
 * written scalars, the columns and coefficients of a matrix, and the points of a group_fft that
 * asks for it.
 *
 * A backend's handle starts with the struct of the same name below, its head. The backend allocates
 * the handle zeroed and the table then fills the head, except where a function is given the head to
 * copy. Each extension has a header like this one. */
#ifndef PLUGIN_COMMON_BACKEND_H
#define PLUGIN_COMMON_BACKEND_H

#include "plugin/common/stages.h"

#include <splug.h>
#include <sys/types.h>

struct splug_context {
    pid_t process;
    splug_log_fn log;
    void *log_user;
};

struct splug_lane {
    splug_context *context;
    stage_times stages;
};

struct splug_vector {
    splug_lane *lane;
    uint32_t type;
    uint32_t curve;
    uint64_t count;
};

/* The bytes of one element of a vector of the given type, in the caller's memory. */
static inline size_t element_bytes(uint32_t type)
{
    return type == SPLUG_SCALARS ? SPLUG_SCALAR_BYTES : (size_t)1 << type;
}

struct splug_bases {
    splug_context *context;
    uint32_t curve;
    uint32_t group;
    uint64_t count;
};

struct splug_matrix {
    splug_context *context;
    uint32_t curve;
    uint64_t row_count;
    uint64_t column_count;
};

/* The most elements in a vector, a set of bases or a transform, and the most matrix entries. */
#define BACKEND_MAX_COUNT (UINT64_C(1) << 31)

extern const char backend_name[];

/* Copies `head` into the new context before anything else, so that it can log. */
splug_status backend_init(const splug_context *head, const splug_init_args *args,
                          splug_context **context, splug_error *error);
void backend_destroy(splug_context *context);

/* `info` arrives with `curves` and `max_count` set, and the rest zero. */
splug_status backend_describe(splug_context *context, uint32_t device, splug_info *info,
                              splug_error *error);
splug_status backend_trim(splug_context *context, uint64_t keep, splug_error *error);

splug_status backend_lane_create(splug_context *context, splug_lane **lane, splug_error *error);
void backend_lane_destroy(splug_lane *lane);
splug_status backend_wait(splug_lane *lane, splug_error *error);

splug_status backend_vector_create(splug_lane *lane, const splug_vector_args *args,
                                   splug_vector **vector, splug_error *error);
void backend_vector_free(splug_vector *vector);
splug_status backend_write(splug_lane *lane, const splug_write_args *args, splug_error *error);
splug_status backend_read(splug_lane *lane, const splug_read_args *args, splug_error *error);

/* The points are packed. */
splug_status backend_bases_load(splug_context *context, const splug_bases_args *args,
                                splug_bases **bases, splug_error *error);
void backend_bases_free(splug_bases *bases);

/* The strides are never 0. Row starts and `order` are checked; the backend checks columns and
 * coefficients while it reads them. */
splug_status backend_matrix_load(splug_context *context, const splug_matrix_args *args,
                                 splug_matrix **matrix, splug_error *error);
void backend_matrix_free(splug_matrix *matrix);

splug_status backend_gather(splug_lane *lane, const splug_gather_args *args, splug_error *error);
splug_status backend_quotient(splug_lane *lane, const splug_quotient_args *args,
                              splug_error *error);
splug_status backend_msm(splug_lane *lane, const splug_msm_args *args, splug_error *error);
splug_status backend_group_fft(splug_lane *lane, const splug_group_fft_args *args,
                               splug_error *error);

/* Operands that the operation does not use are NULL. */
splug_status backend_probe(splug_lane *lane, const splug_probe_args *args, splug_error *error);

/* The extensions that this backend serves, up to an entry whose name is NULL. */
typedef struct backend_extension {
    const char *name;
    uint32_t version;
    const void *table;
} backend_extension;

extern const backend_extension backend_extensions[];

#endif
