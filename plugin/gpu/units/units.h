/* Turns the embedded kernel files into images that the driver can load.
 *
 * A unit is a set of kernels that are compiled together, for one curve or one of its groups. Its
 * image comes from the store, which `snarkplug precompile` fills and the plugin only reads, from
 * the user's cache, or from the compiler. */
#ifndef PLUGIN_GPU_UNITS_UNITS_H
#define PLUGIN_GPU_UNITS_UNITS_H

#include "plugin/gpu/vendor.h"

typedef enum unit_kind {
    UNIT_STAGES,    /* Upload, gather, transforms and the sort: all that needs only Fr. */
    UNIT_MSM,       /* Per group. */
    UNIT_TABLES,    /* Per group: the multiples of bases that are used often. */
    UNIT_GROUP_FFT, /* Per group. */
    UNIT_POINTS,    /* Per group. */
    UNIT_POLY,
    UNIT_PROBE,
    UNIT_KINDS
} unit_kind;

typedef struct unit_id {
    unit_kind kind;
    uint32_t curve;
    uint32_t group; /* 0 for a unit that serves no one group. */
} unit_id;

/* The word_ntt extension has a unit for each modulus and size of word. */
typedef struct word_unit_id {
    uint64_t modulus;
    uint32_t word_bytes;
} word_unit_id;

/* Where units come from. The strings outlive it. */
typedef struct unit_source {
    gpu_target target;
    const char *cache_folder; /* As in splug_init_args, like the next. */
    const char *store_folder;
    const splug_context *log; /* For context_log. */
} unit_source;

/* Gets `count` images, all or none: from the store, else from the cache, else from the compiler,
 * which compiles them in parallel. Any thread. It needs no driver. */
splug_status units_get(const unit_source *source, const unit_id *ids, size_t count,
                       unit_image *images, splug_error *error);
splug_status word_unit_get(const unit_source *source, word_unit_id id, unit_image *image,
                           splug_error *error);

/* Loads such an image on the current card. If the driver refuses it, they try the cache's, and then
 * compile the unit again, for the cache too. */
splug_status unit_load(const unit_source *source, unit_id id, const unit_image *image,
                       gpu_module *module, splug_error *error);
splug_status word_unit_load(const unit_source *source, word_unit_id id, const unit_image *image,
                            gpu_module *module, splug_error *error);

/* Compiles into the source's store_folder, made if missing, those of the units that it lacks. */
splug_status units_precompile(const unit_source *source, const unit_id *ids, size_t count,
                              splug_error *error);

#endif
