/* The snarkplug plugin ABI, major version 1.
 *
 * A host opens a plugin with dlopen, looks up SPLUG_ENTRY_NAME and calls the table that it returns.
 * These rules hold for every entry, in this header and in the extensions.
 *
 * Growth    Tables and argument structs start with their size in bytes and only grow at the end.
 *           The caller zeroes a struct and sets `size` to its sizeof. A plugin reads the fields
 *           that a shorter struct lacks as zero, which always means the older behaviour. It answers
 *           SPLUG_UNSUPPORTED to nonzero bytes, flags or enum values that it does not know. It
 *           fills a result struct only as far as `size`, and lowers `size` to what it filled. In an
 *           array all structs have one size, which is the stride. A host tests with SPLUG_HAS
 *           before it calls an entry that a later release added.
 *
 * Encoding  Everything is little-endian, and element data may lie at any alignment. A scalar takes
 *           32 bytes; a lone one in an argument (a root, a shift) is plain and below the group
 *           order r. A point is affine, x then y, each in Montgomery form with R = 2^(8 * bytes of
 *           Fq); an Fq2 element is c0 then c1; all zero is infinity. For points of the prime-order
 *           subgroup all plugins give the same bytes. Other points give an unspecified result,
 *           never a fault.
 *
 * Errors    A call that fails returns its status and, unless `error` is NULL, fills it. It creates
 *           no handle, and its outputs are unspecified. After any status but SPLUG_DEVICE_LOST the
 *           context still works. A plugin never aborts, exits or prints. A NULL handle or argument
 *           struct, or a handle of another lane or context, is SPLUG_BAD_ARGUMENT. A count past the
 *           plugin's max_count is SPLUG_UNSUPPORTED.
 *
 * Order     The calls on a lane take effect in order, and lanes overlap. A call marked "queues" may
 *           return before its work is done; a failure of that work is then returned, once, by the
 *           next call on the lane marked "blocks". No call keeps a pointer into the caller's memory
 *           after it returns, except under SPLUG_LOAD_BORROW and for the log callback.
 *
 * Threads   Any number of threads share a context, its bases and its matrices. A lane, with its
 *           vectors, belongs to one thread at a time. A handle is not freed while a call that names
 *           it is running; work that is only queued keeps what it needs.
 *
 * Ownership Whoever allocates frees. Vectors go before their lane; lanes, bases and matrices before
 *           their context. Freeing NULL does nothing. A plugin wipes scalars, and whatever it
 *           derived from them, before it releases their memory.
 *
 * Process   Loading a plugin does no work. It leaves signal actions and the thread's CUDA context
 *           as it found them, and is safe to dlclose once its contexts are destroyed. In the child
 *           of a fork, calls on inherited handles give SPLUG_DEVICE_LOST and freeing does nothing.
 */
#ifndef SPLUG_H
#define SPLUG_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SPLUG_MAJOR 1u
#define SPLUG_ENTRY_NAME "splug_get_table"

/* Whether the table or result struct at `pointer`, of type `type`, is long enough for `member`. */
#define SPLUG_HAS(type, pointer, member) ((pointer)->size > offsetof(type, member))

/* ---- Statuses and errors ---------------------------------------------------------------- */

typedef uint32_t splug_status;
enum {
    SPLUG_OK = 0,
    SPLUG_BAD_ARGUMENT = 1,
    SPLUG_UNSUPPORTED = 2,
    SPLUG_NO_DEVICE = 3,      /* No driver or no such device. */
    SPLUG_OUT_OF_MEMORY = 4,  /* On the device or the host, or past the budget. */
    SPLUG_COMPILE_FAILED = 5, /* Also when the compiler is needed and missing. */
    SPLUG_DEVICE_LOST = 6,    /* For good: the context can only be described and taken down. */
    SPLUG_CANCELLED = 7,
    SPLUG_DEVICE_FAILED = 8 /* One driver call failed, and the device still answers. */
};

#define SPLUG_NO_INDEX UINT64_MAX

/* The one struct that never grows, so that it needs no setting up. Strings end in NUL. */
typedef struct splug_error {
    uint64_t item;     /* The job, set, term or factor at fault, or SPLUG_NO_INDEX. */
    uint64_t index;    /* Its element or term at fault, or SPLUG_NO_INDEX. */
    char argument[48]; /* The name of the field at fault, or empty. */
    char text[448];    /* One line for a person. It holds no element of a vector. */
} splug_error;

/* ---- Curves and elements ---------------------------------------------------------------- */

enum { SPLUG_BN254 = 1, SPLUG_BLS12_381 = 2, SPLUG_BLS12_377 = 3 };
enum { SPLUG_G1 = 1, SPLUG_G2 = 2 };

#define SPLUG_SCALAR_BYTES 32u

/* The bytes of an element of Fq and of a point, on the curves above. */
#define SPLUG_FQ_BYTES(curve) ((size_t)((curve) == SPLUG_BN254 ? 32 : 48))
#define SPLUG_POINT_BYTES(curve, group) (SPLUG_FQ_BYTES(curve) * ((group) == SPLUG_G1 ? 2 : 4))

/* How a scalar x is written in the caller's memory, with R = 2^256. */
enum {
    SPLUG_PLAIN = 0,             /* x */
    SPLUG_MONTGOMERY = 1,        /* x * R mod r */
    SPLUG_MONTGOMERY_SQUARED = 2 /* x * R^2 mod r, as in a .zkey; for matrices only */
};

enum { SPLUG_FORWARD = 0, SPLUG_INVERSE = 1 };

/* Element i lies at position i, or at the position whose log2_size bits are i's in reverse. */
enum { SPLUG_NATURAL = 0, SPLUG_BIT_REVERSED = 1 };

/* ---- Handles and callbacks -------------------------------------------------------------- */

typedef struct splug_context splug_context; /* One device and one memory budget. */
typedef struct splug_lane splug_lane;       /* An ordered queue of work, with its workspace. */
typedef struct splug_vector splug_vector;   /* Elements that stay with the plugin. */
typedef struct splug_bases splug_bases;     /* Immutable points of one group. */
typedef struct splug_matrix splug_matrix;   /* An immutable sparse matrix of scalars. */

enum { SPLUG_LOG_ERROR = 1, SPLUG_LOG_WARNING = 2, SPLUG_LOG_INFO = 3, SPLUG_LOG_DEBUG = 4 };

/* Takes one line without its line end, from any thread. It must not call the plugin. */
typedef void (*splug_log_fn)(void *user, uint32_t level, const char *line);

/* Runs on the thread that made the call: at least once, and then several times a second. `done`
 * never falls and never passes `total`; the unit is the plugin's. A nonzero answer ends the call
 * with SPLUG_CANCELLED. It must not call the plugin. */
typedef uint32_t (*splug_progress_fn)(void *user, uint64_t done, uint64_t total);

/* ---- Contexts --------------------------------------------------------------------------- */

typedef struct splug_init_args {
    uint64_t size;
    uint32_t device;          /* From 0. */
    uint32_t threads;         /* Host threads; 0 for as many as the process may use. */
    uint64_t budget;          /* Bytes of the device's memory; 0 for the plugin's default. */
    const char *cache_folder; /* For compiled kernels. NULL: the user's cache. Empty: none. */
    const char *store_folder; /* Precompiled kernels, only read. NULL: beside the plugin. */
    splug_log_fn log;         /* May be NULL. */
    void *log_user;
} splug_init_args;

enum { SPLUG_DEVICE_CPU = 1, SPLUG_DEVICE_GPU = 2 };

typedef struct splug_info {
    uint64_t size;
    char device_name[128];
    uint32_t device_kind;
    uint32_t device_count;
    uint64_t curves;        /* Bit n is set where curve n is served. */
    uint64_t max_count;     /* The most elements in a vector, a set of bases or a transform. */
    uint64_t memory_total;  /* The device's, in bytes. */
    uint32_t lanes;         /* How many lanes it takes to keep the device busy. */
    uint32_t lost;          /* 1 once the device is lost. From here on, 0 without a context. */
    uint64_t budget;        /* In force; UINT64_MAX for none. */
    uint64_t memory_in_use; /* All that counts against the budget. */
    uint64_t memory_peak;   /* The most that was ever in use. */
    uint64_t memory_tables; /* The part in use that holds precomputed multiples of bases. */
    uint8_t uuid[16]; /* With or without a context: the same in every process. All 0 if unknown. */
} splug_info;

/* ---- Vectors ---------------------------------------------------------------------------- */

/* Scalars of a curve, or unsigned words for the word_ntt extension. */
enum { SPLUG_SCALARS = 0, SPLUG_WORDS_16 = 1, SPLUG_WORDS_32 = 2, SPLUG_WORDS_64 = 3 };

typedef struct splug_vector_args {
    uint64_t size;
    uint32_t type;
    uint32_t curve; /* 0 for words. */
    uint64_t count; /* May be 0. */
} splug_vector_args;

typedef struct splug_write_args {
    uint64_t size;
    splug_vector *vector;
    uint64_t offset; /* In elements. */
    uint64_t count;
    const void *source;
    uint32_t form;  /* SPLUG_PLAIN for words. */
    uint32_t flags; /* 0. */
} splug_write_args;

typedef struct splug_read_args {
    uint64_t size;
    const splug_vector *vector;
    uint64_t offset;
    uint64_t count;
    void *target;
    uint32_t form;
    uint32_t flags; /* 0. */
} splug_read_args;

/* ---- Bases and matrices ----------------------------------------------------------------- */

enum {
    /* The caller's element data stays valid and unchanged until the handle is freed, so the plugin
     * may go on reading it in place of a copy. */
    SPLUG_LOAD_BORROW = 1,
    /* The handle will serve many calls, so time and spare memory spent on tables will pay. */
    SPLUG_LOAD_OFTEN = 2
};

typedef struct splug_base_set {
    uint64_t size;
    uint32_t group;
    uint32_t job; /* A hint: sets with one number will be summed in one job. */
    const void *points;
    uint64_t count; /* May be 0. */
    /* The bytes from one point's start to the next's; 0 for packed. Those between two points are
     * ignored. A plugin from before this field answers SPLUG_UNSUPPORTED to any value but 0. */
    uint64_t stride;
} splug_base_set;

typedef struct splug_bases_args {
    uint64_t size;
    uint32_t curve;
    uint32_t flags; /* SPLUG_LOAD_ */
    const splug_base_set *sets;
    uint64_t set_count;
} splug_bases_args;

/* Compressed sparse rows. Row i has the entries k from row_starts[i] up to row_starts[i + 1].
 * Entry k is record order[k], or record k without `order`. Record j has a uint32_t column at
 * columns + j * column_stride and a scalar at coefficients + j * coefficient_stride, so the records
 * of a .zkey serve as they lie. A row may be empty or unsorted, and may repeat a column. */
typedef struct splug_matrix_args {
    uint64_t size;
    uint32_t curve;
    uint32_t flags; /* SPLUG_LOAD_; only `columns` and `coefficients` are ever borrowed. */
    uint64_t row_count;
    uint64_t column_count;
    uint64_t record_count;
    const uint64_t *row_starts; /* row_count + 1 values that start at 0 and never fall. */
    const uint32_t *order;      /* row_starts[row_count] values below record_count, or NULL. */
    const void *columns;
    uint64_t column_stride; /* In bytes; 0 for packed. */
    const void *coefficients;
    uint64_t coefficient_stride;
    uint32_t form;     /* Of the coefficients, which are below r. */
    uint32_t reserved; /* 0. */
} splug_matrix_args;

/* ---- gather and quotient ---------------------------------------------------------------- */

typedef struct splug_gather_args {
    uint64_t size;
    const splug_matrix *matrix;
    const splug_vector *input; /* At least column_count scalars. */
    splug_vector *output;      /* Another vector; its first row_count scalars are written. */
} splug_gather_args;

/* With n = 2^log2_size, the first n scalars of a, b and c are the values of polynomials A, B and C
 * of degree below n at root^i. Scalar i of `output` becomes A * B - C at shift * root^i. */
typedef struct splug_quotient_args {
    uint64_t size;
    splug_vector *a; /* a, b and c are different vectors. Their first n scalars are used up. */
    splug_vector *b;
    splug_vector *c;      /* NULL for the elementwise product of a and b. */
    splug_vector *output; /* Any vector, one of the three included. */
    const void *root;     /* Of order exactly n. */
    const void *shift;    /* Not zero. */
    uint32_t log2_size;
    uint32_t flags; /* 0. */
} splug_quotient_args;

/* ---- msm -------------------------------------------------------------------------------- */

/* The sum over i below count of scalars[scalar_offset + i] * bases[base_offset + i]. */
typedef struct splug_msm_term {
    uint64_t size;
    const splug_bases *bases;
    uint64_t base_offset;
    const splug_vector *scalars;
    uint64_t scalar_offset;
    uint64_t count;
} splug_msm_term;

typedef struct splug_msm_job {
    uint64_t size;
    uint32_t curve; /* The curve and group of all its terms. */
    uint32_t group;
    const splug_msm_term *terms;
    uint64_t term_count; /* No terms sum to infinity. */
    void *sum;           /* Takes one point. */
} splug_msm_job;

typedef struct splug_msm_args {
    uint64_t size;
    const splug_msm_job *jobs;
    uint64_t job_count;
    splug_progress_fn progress; /* May be NULL. */
    void *progress_user;
} splug_msm_args;

/* ---- group_fft -------------------------------------------------------------------------- */

enum {
    /* Refuse an input point whose coordinates are not below q, or that is off the curve or outside
     * the subgroup: SPLUG_BAD_ARGUMENT, with the argument "input", the job as `item`, and the job's
     * first such point as `index`. */
    SPLUG_FFT_CHECK_POINTS = 1
};

/* With n = 2^log2_size, the forward transform is output[j] = sum over i of x_i^j * input[i], and
 * the inverse one undoes it. Both sides are in natural order.
 *
 * Without a shift, x_i = root^i and the root has order n. With one, the domain is two cosets of
 * m = n / 2 points: x_i = root^i and x_(m + i) = shift * root^i, where the root has order m, and
 * shift^m is neither 0 nor 1. That serves sizes for which the field has no root.
 *
 * Input and output may be file mappings larger than memory. The output is the only scratch of that
 * size, and is touched in long runs. It overlaps no input and no other output of the call. */
typedef struct splug_fft_job {
    uint64_t size;
    uint32_t curve;
    uint32_t group;
    const void *input;
    uint64_t input_count; /* At most n; the other inputs are infinity. */
    void *output;         /* n points. */
    const void *root;
    const void *shift; /* May be NULL. */
    uint32_t log2_size;
    uint32_t direction;
    uint64_t flags; /* SPLUG_FFT_ */
} splug_fft_job;

typedef struct splug_group_fft_args {
    uint64_t size;
    const splug_fft_job *jobs;
    uint64_t job_count;
    splug_progress_fn progress; /* May be NULL. */
    void *progress_user;
} splug_group_fft_args;

/* ---- probe ------------------------------------------------------------------------------ */

/* What a probe's operands and results are. Field elements are in Montgomery form and below their
 * modulus, so that a test chooses the very limbs that the arithmetic sees. */
enum {
    SPLUG_PROBE_FR = 1,
    SPLUG_PROBE_FQ = 2,
    SPLUG_PROBE_FQ2 = 3,
    SPLUG_PROBE_G1 = 4,
    SPLUG_PROBE_G2 = 5
};

enum {
    SPLUG_OP_ADD = 1,      /* a + b */
    SPLUG_OP_SUBTRACT = 2, /* a - b */
    SPLUG_OP_NEGATE = 3,   /* -a */
    SPLUG_OP_DOUBLE = 4,   /* a + a */
    SPLUG_OP_SUM_FOUR = 5, /* (a + b) + (c + d), with the inner sums left in projective form */
    SPLUG_OP_MULTIPLY = 6, /* a * b. From here on, fields only. */
    SPLUG_OP_SQUARE = 7,   /* a * a */
    SPLUG_OP_INVERT = 8,   /* 1 / a, and 0 for 0 */
    SPLUG_OP_CROSS = 9,    /* a * b - c * d */
    /* Fr and Fq only, with no operands and a count of 3: the modulus p, R mod p and R^2 mod p, as
     * the device holds them. */
    SPLUG_OP_CONSTANTS = 10
};

typedef struct splug_probe_args {
    uint64_t size;
    uint32_t curve;
    uint32_t domain; /* SPLUG_PROBE_ */
    uint32_t operation;
    uint32_t flags; /* 0. */
    uint64_t count;
    const void *operands[4]; /* a, b, c, d: `count` elements each; NULL where unused. */
    void *results;
} splug_probe_args;

/* ---- The table -------------------------------------------------------------------------- */

typedef struct splug_table {
    uint64_t size;
    const char *name;    /* A short word, such as "cuda". */
    const char *version; /* The plugin's own. */

    /* Any thread. `args` may be NULL for the defaults. */
    splug_status (*init)(const splug_init_args *args, splug_context **context, splug_error *error);
    void (*destroy)(splug_context *context);

    /* Any thread. Describes the context's device or, where `context` is NULL, device `device`. It
     * succeeds on a lost device. */
    splug_status (*describe)(splug_context *context, uint32_t device, splug_info *info,
                             splug_error *error);

    /* Any thread. Gives back tables and idle workspace, as far as it can, until at most `keep`
     * bytes are in use. With 0 and no call running, no table is left. Every handle stays valid. */
    splug_status (*trim)(splug_context *context, uint64_t keep, splug_error *error);

    /* Any thread may create a lane. Destroying one waits for its work. */
    splug_status (*lane_create)(splug_context *context, splug_lane **lane, splug_error *error);
    void (*lane_destroy)(splug_lane *lane);

    /* Blocks until the lane is idle, and returns the first failure of its queued work. */
    splug_status (*wait)(splug_lane *lane, splug_error *error);

    /* Queues. A new vector is all zero, and serves only the lane that made it. */
    splug_status (*vector_create)(splug_lane *lane, const splug_vector_args *args,
                                  splug_vector **vector, splug_error *error);
    void (*vector_free)(splug_vector *vector);

    /* Queues; the source is free again on return. A scalar not below r is SPLUG_BAD_ARGUMENT, with
     * the argument "source" and the first such position in the source as `index`. The written range
     * then holds unspecified scalars. The refusal may come from the next call that blocks. */
    splug_status (*write)(splug_lane *lane, const splug_write_args *args, splug_error *error);

    /* Blocks. */
    splug_status (*read)(splug_lane *lane, const splug_read_args *args, splug_error *error);

    /* Any thread. Loads the sets of one key and stores a handle for each in `bases`, all or none.
     * The points are not checked. Jobs that the hints did not foretell are still correct. */
    splug_status (*bases_load)(splug_context *context, const splug_bases_args *args,
                               splug_bases **bases, splug_error *error);
    void (*bases_free)(splug_bases *bases);

    /* Any thread. A column or coefficient out of range is SPLUG_BAD_ARGUMENT, with the argument
     * "columns" or "coefficients" and its record as `index`. */
    splug_status (*matrix_load)(splug_context *context, const splug_matrix_args *args,
                                splug_matrix **matrix, splug_error *error);
    void (*matrix_free)(splug_matrix *matrix);

    /* Queues: output = matrix * input. */
    splug_status (*gather)(splug_lane *lane, const splug_gather_args *args, splug_error *error);

    /* Queues: three inverse transforms, three forward ones on the coset, and A * B - C. */
    splug_status (*quotient)(splug_lane *lane, const splug_quotient_args *args, splug_error *error);

    /* Blocks. Pass all the sums of a proof in one call, so that the plugin can overlap them. */
    splug_status (*msm)(splug_lane *lane, const splug_msm_args *args, splug_error *error);

    /* Blocks: a batch of Fourier transforms over points, from and to the caller's memory. */
    splug_status (*group_fft)(splug_lane *lane, const splug_group_fft_args *args,
                              splug_error *error);

    /* Blocks: one field or curve operation over arrays, by the code that the other entries use. */
    splug_status (*probe)(splug_lane *lane, const splug_probe_args *args, splug_error *error);

    /* Any thread. A further static table, or NULL. An extension's version changes only when it
     * breaks; otherwise its table grows. */
    const void *(*extension)(const char *name, uint32_t version);
} splug_table;

/* A plugin's one exported symbol. Returns a static table, or NULL for a major that it lacks. */
const splug_table *splug_get_table(uint32_t major);
typedef const splug_table *(*splug_get_table_fn)(uint32_t major);

#ifdef __cplusplus
}
#endif

#endif
