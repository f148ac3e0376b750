/* All that the GPU code needs from a vendor: a driver, and a compiler that works at run time.
 *
 * The rest of plugin/gpu is compiled once and names no vendor. A plugin is that code linked with
 * one folder that implements this header and defines `backend_name`, as cuda/ and hip/ do.
 *
 * Any thread may call any function. One that returns a status words its failure in `error`, which
 * may be NULL from gpu_enter to gpu_launch. The status is SPLUG_OUT_OF_MEMORY, SPLUG_DEVICE_LOST
 * where all later calls will fail too, or else SPLUG_DEVICE_FAILED, unless a comment says more.
 * A call that fails to make a handle or an address leaves that output as it was. */
#ifndef PLUGIN_GPU_VENDOR_H
#define PLUGIN_GPU_VENDOR_H

#include "plugin/gpu/card.h"

#include <splug.h>
#include <stdbool.h>

typedef uint64_t gpu_address; /* In the card's memory, or of pinned memory. Never 0. */

/* The vendor's own handles. None is NULL. */
typedef struct gpu_device_s *gpu_device;
typedef struct gpu_stream_s *gpu_stream;
typedef struct gpu_event_s *gpu_event;
typedef struct gpu_module_s *gpu_module;
typedef struct gpu_kernel_s *gpu_kernel;

enum { ARCHITECTURE_BYTES = 64 };

/* What kernels are compiled for. */
typedef struct gpu_target {
    char architecture[ARCHITECTURE_BYTES]; /* The vendor's name for it. It goes into file names. */
    int driver_version; /* 1000 * major + 10 * minor, or 0 where no driver limits the choice. */
} gpu_target;

/* ---- Cards ---- */

/* Starts the driver, once in a process, and sets the `device_name`, `device_count`,
 * `memory_total` and `uuid` of `info`. Without a driver or that card: SPLUG_NO_DEVICE, saying what
 * is missing and how to get it. */
splug_status gpu_find(uint32_t index, splug_info *info, splug_error *error);

/* Opens a card that gpu_find has found, and describes it. Other code in the process may be using
 * the card too. One that is too old for the kernels gives SPLUG_NO_DEVICE. */
splug_status gpu_open(uint32_t index, gpu_device *device, card_facts *card, gpu_target *target,
                      splug_error *error);
void gpu_close(gpu_device device);

/* Makes the card the calling thread's current one, which all functions from here to gpu_launch act
 * on. gpu_leave puts back whatever was current before. Pairs may nest. */
splug_status gpu_enter(gpu_device device, splug_error *error);
void gpu_leave(void);

/* Waits for the work of all streams. */
splug_status gpu_synchronize(splug_error *error);

/* ---- Memory ---- */

splug_status gpu_memory_info(uint64_t *free_bytes, uint64_t *total_bytes, splug_error *error);

/* In: `bytes` is not 0. Only memory that no queued work uses may be freed. Freeing memory of
 * either kind, like unloading a module, waits for the whole card: see retired.h. */
splug_status gpu_allocate(uint64_t bytes, gpu_address *address, splug_error *error);
void gpu_free(gpu_address address);

/* Page-locked host memory, which kernels reach by the same address as the host does. */
splug_status gpu_allocate_pinned(size_t bytes, void **memory, splug_error *error);
void gpu_free_pinned(void *memory);

/* These queue a copy or a fill. Host memory must stay valid until the stream has passed it. It need
 * not be pinned, but only then does the copy run beside the host. */
splug_status gpu_upload(gpu_stream stream, gpu_address to, const void *from, size_t bytes,
                        splug_error *error);
splug_status gpu_download(gpu_stream stream, void *to, gpu_address from, size_t bytes,
                          splug_error *error);
splug_status gpu_copy(gpu_stream stream, gpu_address to, gpu_address from, size_t bytes,
                      splug_error *error);
splug_status gpu_fill(gpu_stream stream, gpu_address to, uint8_t value, size_t bytes,
                      splug_error *error);

/* ---- Streams and events ---- */

/* A stream runs its work in order, and waits for no other stream unless it is told to. The card
 * serves streams of lower `rank` first; 0 is the most urgent. Destroying a stream waits for its
 * work. Destroying NULL does nothing, for streams, events and modules alike. */
splug_status gpu_stream_create(int rank, gpu_stream *stream, splug_error *error);
void gpu_stream_destroy(gpu_stream stream);
splug_status gpu_stream_synchronize(gpu_stream stream, splug_error *error);

/* Whether the stream has work that has not ended. It does not wait. False on a lost card. */
bool gpu_stream_is_busy(gpu_stream stream);

/* Holds back the stream's later work until the event, as last recorded, has happened. */
splug_status gpu_stream_wait(gpu_stream stream, gpu_event event, splug_error *error);

/* How a thread waits for an event. Sleeping spares a processor, and spinning wakes sooner. */
typedef enum gpu_waiting { GPU_SPIN, GPU_SLEEP } gpu_waiting;

/* An event that was never recorded counts as having happened. */
splug_status gpu_event_create(gpu_waiting waiting, gpu_event *event, splug_error *error);
void gpu_event_destroy(gpu_event event);
splug_status gpu_event_record(gpu_event event, gpu_stream stream, splug_error *error);
splug_status gpu_event_synchronize(gpu_event event, splug_error *error);

/* ---- Kernels ---- */

/* `image` is what gpu_compile made. It may be freed on return. An image that the driver refuses
 * gives SPLUG_COMPILE_FAILED. */
splug_status gpu_module_load(const void *image, gpu_module *module, splug_error *error);
void gpu_module_unload(gpu_module module);

/* The shape of a launch, in one dimension. */
typedef struct grid {
    uint64_t blocks;
    uint32_t threads;      /* In each block. */
    uint32_t shared_bytes; /* Of dynamic shared memory for each block, up to the card's. */
} grid;

/* Finds a kernel by name, and makes it ready for blocks of that shape. */
splug_status gpu_kernel_find(const card_facts *card, gpu_module module, const char *name,
                             grid shape, gpu_kernel *kernel, splug_error *error);

/* How many blocks of that shape one multiprocessor holds at once. */
splug_status gpu_occupancy(gpu_kernel kernel, grid shape, uint32_t *blocks, splug_error *error);

/* Queues the kernel. Its one parameter is the struct at `args`, which is copied at once. */
splug_status gpu_launch(gpu_stream stream, gpu_kernel kernel, grid shape, const void *args,
                        splug_error *error);

/* ---- The compiler. It needs neither a card nor a driver. ---- */

typedef struct compiler_facts {
    const char *name;             /* For messages. */
    const char *libraries[3];     /* Parts of the names of files with its signal handlers; NULL. */
    const char *options;          /* Those that shape the code, between spaces. */
    const char *options_variable; /* The variable with which a developer adds more. */
} compiler_facts;

extern const compiler_facts gpu_compiler_facts;

/* Reads an architecture that a user typed. SPLUG_BAD_ARGUMENT where it is not the name of one, and
 * SPLUG_UNSUPPORTED for one that is too old. */
splug_status gpu_parse_architecture(const char *text, gpu_target *target, splug_error *error);

/* Steps back to the next older architecture whose images run on the target's cards too. False where
 * there is none. */
bool gpu_older_architecture(gpu_target *target);

/* What a compiler makes, as far as a driver cares. The cache stores it with each image. */
typedef struct image_format {
    uint32_t version;      /* The compiler's, as 1000 * major + 10 * minor. */
    uint32_t intermediate; /* 1 for code that the driver must translate, 0 for machine code. */
} image_format;

bool gpu_driver_loads(const gpu_target *target, image_format format);

typedef struct gpu_compiler {
    void *library;       /* From dlopen. It stays open, so there is nothing to close. */
    const char *path;    /* Of the library. */
    const char *product; /* The kind of image that it makes, for the log. */
    image_format format;
    char architecture[ARCHITECTURE_BYTES]; /* Older than the target's, for intermediate code. */
} gpu_compiler;

/* Finds the best compiler for the target. Without one: SPLUG_COMPILE_FAILED, saying what to
 * install. */
splug_status gpu_compiler_open(const gpu_target *target, gpu_compiler *compiler,
                               splug_error *error);

typedef struct unit_image {
    void *bytes; /* From malloc. */
    size_t size;
} unit_image;

enum { MAX_COMPILER_OPTIONS = 512 };

typedef struct compiler_input {
    const char *name; /* For messages. */
    const char *text; /* Whole: it includes no file. */
    const char *const *options;
    int option_count;
} compiler_input;

/* Compiles on the calling thread, which needs a large stack. Whether or not it succeeds, `log` may
 * get the compiler's messages, from malloc. It fails with SPLUG_COMPILE_FAILED, whose text names
 * the compiler's status only, or SPLUG_OUT_OF_MEMORY. */
splug_status gpu_compile(const gpu_compiler *compiler, const compiler_input *input,
                         unit_image *image, char **log, splug_error *error);

#endif
