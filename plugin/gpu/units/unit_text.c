#include "plugin/gpu/units/unit_text.h"

#include "plugin/common/error.h"
#include "plugin/gpu/units/embedded.h"
#include "plugin/gpu/units/prelude.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILES = 32 };

typedef struct unit_recipe {
    const char *name;
    bool per_group;
    const char *files[MAX_FILES]; /* In kernels/, in order, up to a NULL. */
} unit_recipe;

/* clang-format off */
#define MULTIPLES "fq2.cuh", "xyzz.cuh", "jacobian.cuh", "multiples.h", "multiples_digits.cuh", \
                  "multiples.cuh"
#define COMMON "vendor.cuh", "carry.cuh", "wide.cuh", "field.cuh", "inverse.cuh", "selftest.h", \
               "selftest.cu"

static const unit_recipe recipes[UNIT_KINDS] = {
    [UNIT_STAGES] = {"stages", false, {COMMON, "upload.h", "upload.cu", "gather.h", "gather.cu",
                                       "transform.h", "tile.cuh", "transform.cu", "sort.h",
                                       "sort.cu"}},

    [UNIT_MSM] = {"msm", true, {COMMON, "fq2.cuh", "xyzz.cuh", "quad.cuh", "sort.h", "msm.h",
                                "msm.cu", "pairs.cu"}},

    [UNIT_TABLES] = {"tables", true, {COMMON, "fq2.cuh", "xyzz.cuh", "jacobian.cuh", "tables.h",
                                      "tables.cu"}},

    [UNIT_GROUP_FFT] = {"group_fft", true, {COMMON, MULTIPLES, "group_fft.h", "group_fft.cu"}},

    [UNIT_POINTS] = {"points", true, {COMMON, MULTIPLES, "points.h", "points.cu"}},

    [UNIT_POLY] = {"poly", false, {COMMON, "transform.h", "tile.cuh", "poly.h", "poly.cu"}},

    [UNIT_PROBE] = {"probe", false, {COMMON, "fq2.cuh", "xyzz.cuh", "probe.h", "probe.cu"}},
};

static const char *const word_files[] = {"vendor.cuh", "word_field.cuh", "word_ntt.h", "word_ntt.cu",
                                         NULL};
/* clang-format on */

size_t units_list(uint64_t curves, unit_id ids[MAX_UNITS])
{
    size_t count = 0;
    for (uint32_t curve = 1; curve <= ARITH_CURVES; curve++) {
        for (unit_kind kind = 0; kind < UNIT_KINDS; kind++) {
            if (!(curves >> curve & 1) || !recipes[kind].files[0])
                continue;
            const bool per_group = recipes[kind].per_group;
            ids[count++] =
                (unit_id){.kind = kind, .curve = curve, .group = per_group ? SPLUG_G1 : 0};
            if (per_group)
                ids[count++] = (unit_id){.kind = kind, .curve = curve, .group = SPLUG_G2};
        }
    }
    return count;
}

void unit_name(const unit_id *id, char name[UNIT_NAME_BYTES])
{

    static const char *const groups[] = {"", "-g1", "-g2"};
    snprintf(name, UNIT_NAME_BYTES, "%s-%s%s", recipes[id->kind].name,
             arith_curve_get(id->curve)->name, groups[id->group]);
}

static const char *embedded_text(const char *name)
{
    for (const embedded_file *file = embedded_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return file->text;
    return NULL;
}

static splug_status append_file(char **text, const char *name, splug_error *error)
{
    const char *file = embedded_text(name);
    if (!file)
        return FAIL(error, SPLUG_COMPILE_FAILED, "the plugin was built without kernels/%s", name);
    char *longer = NULL;
    if (asprintf(&longer, "%s\n#line 1 \"kernels/%s\"\n%s", *text, name, file) < 0)
        return FAIL_HOST_MEMORY(error);
    free(*text);
    *text = longer;
    return SPLUG_OK;
}

/* In: `text` is the prelude, or NULL if memory ran out. */
static splug_status append_files(char **text, const char *const *names, splug_error *error)
{
    splug_status status = *text ? SPLUG_OK : FAIL_HOST_MEMORY(error);
    for (; status == SPLUG_OK && *names; names++)
        status = append_file(text, *names, error);
    if (status != SPLUG_OK) {
        free(*text);
        *text = NULL;
    }
    return status;
}

splug_status unit_text(const unit_id *id, char **text, splug_error *error)
{
    *text = prelude_text(id->curve, id->group);
    return append_files(text, recipes[id->kind].files, error);
}

void word_unit_name(word_unit_id id, char name[UNIT_NAME_BYTES])
{
    snprintf(name, UNIT_NAME_BYTES, "words%u-%" PRIu64, 8 * id.word_bytes, id.modulus);
}

splug_status word_unit_text(word_unit_id id, char **text, splug_error *error)
{
    if (asprintf(text, "#define WORD_MODULUS %" PRIu64 "ull\n#define WORD_BYTES %u\n", id.modulus,
                 id.word_bytes) < 0)
        *text = NULL;
    return append_files(text, word_files, error);
}
