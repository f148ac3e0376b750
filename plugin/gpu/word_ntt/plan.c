/* Makes a plan: it loads and tests the unit for the modulus, and computes the twiddles on the host.
 */
#include "plugin/gpu/word_ntt/plan.h"

#include "kernels/word_ntt.h"
#include "plugin/common/arithmetic.h"
#include "plugin/gpu/staging.h"

#include <string.h>

/* Where a plan's four tables lie in its block. */
typedef struct twiddle_layout {
    uint32_t word_bytes; /* As the kernels compute: 16-bit words are widened. */
    uint32_t near_bits, far_bits;
    uint64_t near[2], far[2];
    uint64_t bytes;
} twiddle_layout;

static twiddle_layout layout_of(const splug_word_plan *head)
{
    const uint32_t log2_order = head->log2_size + (head->wrap == SPLUG_NEGACYCLIC);
    const uint32_t bits = log2_order > 0 ? log2_order - 1 : 0;
    twiddle_layout l = {.word_bytes = head->type == SPLUG_WORDS_64 ? 8 : 4,
                        .near_bits = (uint32_t)smaller(bits, WORD_NEAR_BITS)};
    l.far_bits = bits - l.near_bits;
    for (int direction = SPLUG_FORWARD; direction <= SPLUG_INVERSE; direction++) {
        l.near[direction] = carve(&l.bytes, (uint64_t)l.word_bytes << l.near_bits);
        l.far[direction] = carve(&l.bytes, (uint64_t)l.word_bytes << l.far_bits);
    }
    return l;
}

uint64_t backend_word_plan_bytes(const splug_word_plan *head)
{
    return memory_charge(layout_of(head).bytes);
}

static uint64_t product(uint64_t a, uint64_t b, uint64_t p)
{
    return (uint64_t)((unsigned __int128)a * b % p);
}

static uint64_t montgomery_one(const twiddle_layout *l, uint64_t p)
{
    return word_power(2, 8 * l->word_bytes, p);
}

/* Entry t of 2^bits is `root` to the power of t's bits reversed, in Montgomery form. */
static void fill_table(char *table, const twiddle_layout *l, uint32_t bits, uint64_t root,
                       uint64_t p)
{
    const uint64_t one = montgomery_one(l, p);
    memcpy(table, &one, l->word_bytes);
    for (uint32_t bit = 0; bit < bits; bit++) {
        const uint64_t factor = word_power(root, UINT64_C(1) << (bits - 1 - bit), p);
        const size_t half = (size_t)l->word_bytes << bit;
        for (size_t at = 0; at < half; at += l->word_bytes) {
            uint64_t entry = 0;
            memcpy(&entry, table + at, l->word_bytes);
            entry = product(entry, factor, p);
            memcpy(table + half + at, &entry, l->word_bytes);
        }
    }
}

static splug_status upload_twiddles(gpu_call *call, gpu_word_plan *plan, const twiddle_layout *l,
                                    char *staged)
{
    const uint64_t p = plan->head.modulus, roots[] = {plan->head.root, plan->head.inverse_root};
    for (int direction = SPLUG_FORWARD; direction <= SPLUG_INVERSE; direction++) {
        fill_table(staged + l->near[direction], l, l->near_bits,
                   word_power(roots[direction], UINT64_C(1) << l->far_bits, p), p);
        fill_table(staged + l->far[direction], l, l->far_bits, roots[direction], p);
        plan->near[direction] = plan->twiddles.address + l->near[direction];
        plan->far[direction] = plan->twiddles.address + l->far[direction];
    }
    gpu_stream stream = call->context->stream;
    TRY(gpu_upload(stream, plan->twiddles.address, staged, l->bytes, call->error));
    return gpu_stream_synchronize(stream, call->error);
}

/* The product of -1 and -2 takes each of the unit's constants. */
static splug_status run_selftest(gpu_call *call, const gpu_word_plan *plan, uint64_t words[3])
{
    words[0] = plan->head.modulus - 1;
    words[1] = plan->head.modulus - 2;
    words[2] = 0;
    const launcher target = {call, plan->module, call->context->stream, NULL};
    const word_multiply_args args = {(uintptr_t)&words[0], (uintptr_t)&words[1],
                                     (uintptr_t)&words[2], 1};
    TRY(launch(&target, "word_multiply", grid_over(1, 1), &args));
    TRY(gpu_stream_synchronize(target.stream, call->error));
    if (words[2] != 2)
        return FAIL(call->error, SPLUG_COMPILE_FAILED,
                    "the kernels for the modulus %" PRIu64 " compute wrongly on %s",
                    plan->head.modulus, call->context->facts.device_name);
    return SPLUG_OK;
}

typedef struct word_plan_upload {
    gpu_word_plan *plan;
    word_unit_id id;
    unit_image image;
} word_plan_upload;

static splug_status load(gpu_call *call, const void *data)
{
    const word_plan_upload *job = data;
    gpu_word_plan *plan = job->plan;
    const twiddle_layout l = layout_of(&plan->head);
    plan->scale = product(plan->head.inverse_size, montgomery_one(&l, plan->head.modulus),
                          plan->head.modulus);
    plan->passes =
        word_passes_for(plan->head.log2_size, l.word_bytes, call->context->card.shared_bytes);
    TRY(device_allocate(call, l.bytes, false, &plan->twiddles));
    TRY(word_unit_load(&call->context->source, job->id, &job->image, &plan->module, call->error));
    pinned staged = {0};
    TRY(pinned_reserve(call, &staged, l.bytes));
    splug_status status = run_selftest(call, plan, (uint64_t *)staged.bytes);
    if (status == SPLUG_OK)
        status = upload_twiddles(call, plan, &l, staged.bytes);
    pinned_free(&staged);
    return status;
}

splug_status backend_word_plan_create(const splug_word_plan *head, splug_word_plan **made,
                                      splug_error *error)
{
    word_plan_upload job = {.plan = calloc(1, sizeof *job.plan)};
    if (!job.plan)
        return FAIL_HOST_MEMORY(error);
    job.plan->head = *head;
    job.id = (word_unit_id){head->modulus, (uint32_t)element_bytes(head->type)};
    splug_status status =
        word_unit_get(&((gpu_context *)head->context)->source, job.id, &job.image, error);
    if (status == SPLUG_OK)
        status = run_in_context(head->context, load, &job, error);
    free(job.image.bytes);
    if (status == SPLUG_OK)
        *made = &job.plan->head;
    else
        backend_word_plan_free(&job.plan->head);
    return status;
}

static void release(gpu_context *context, void *handle)
{
    gpu_word_plan *plan = handle;
    device_free(context, &plan->twiddles);
    retire_module(&context->retired, plan->module);
}

void backend_word_plan_free(splug_word_plan *plan)
{
    clean_up(plan->context, release, plan);
    free(plan);
}
