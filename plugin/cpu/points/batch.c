/* Many scalar multiplications k * P at once, in affine coordinates.
 *
 * The group has a cheap endomorphism phi that multiplies every point by an eigenvalue e. So k is
 * split into short parts, 2 in G1 and 4 in G2, which need only a half or a quarter of the doublings
 * (Gallant, Lambert and Vanstone, CRYPTO 2001):
 *
 *     k = sum of k_j * e^j mod r        k * P = sum of k_j * phi^j(P)
 *
 * Each part is written in width-w non-adjacent form: its digits are 0, or odd and below 2^(w-1) in
 * magnitude, with w = 5 in G1 and 4 in G2. A table holds the points d * phi^j(P) for all odd d of
 * that size. The digits then become a program for the double-and-add method, with one chain of
 * doublings for all parts.
 *
 * Every multiplication follows its own program, but all take their next instruction together, so
 * that each round is one batch of additions with one inversion. */
#include "plugin/cpu/points/batch.h"

#include "arith/point.h"
#include "arith/scalar.h"

#include <string.h>

enum {
    /* An instruction is the index of a table entry to add, SUBTRACT plus the index of one to
     * subtract, DOUBLE or END. */
    SUBTRACT = TABLE_ENTRIES,
    DOUBLE = 2 * TABLE_ENTRIES,
    END = 0xff,
    /* A doubling for each digit, and an addition for at most every fifth digit of two parts; the
     * four parts of G2 need fewer. */
    MAX_INSTRUCTIONS = MAX_PART_DIGITS + 2 * howmany(MAX_PART_DIGITS, 5) + 1
};

typedef struct queued_multiple {
    uint8_t *target;
    const uint8_t *next_instruction;
} queued_multiple;

size_t batch_lay_out(point_batch *b, arena a, const point_kernels *kernels,
                     const arith_group *group, size_t capacity)
{
    *b = (point_batch){.group = group, .kernels = kernels};
    b->workspace = arena_take(&a, 1, kernels->workspace_bytes(group->field, 2 * capacity));
    b->additions = arena_take(&a, 2 * capacity, sizeof *b->additions);
    b->multiples = arena_take(&a, capacity, sizeof *b->multiples);
    b->sums = arena_take(&a, capacity, group->point_bytes);
    b->tables = arena_take(&a, capacity * TABLE_ENTRIES, group->point_bytes);
    b->programs = b->next_program = arena_take(&a, capacity, MAX_INSTRUCTIONS);
    return a.used;
}

void batch_queue_sum(point_batch *b, uint8_t *sum, const uint8_t *left, const uint8_t *right,
                     bool subtract)
{
    b->additions[b->addition_count++] = (addition){left, right, sum, subtract, 0};
}

void batch_run_sums(point_batch *b)
{
    b->kernels->add(b->group->field, b->additions, b->addition_count, 0, b->workspace);
    b->addition_count = 0;
}

void map_point(const arith_group *group, uint8_t *image, const uint8_t *point)
{
    arith_affine affine;
    affine_from_bytes(group, &affine, point);
    affine_endomorphism(group, &affine, &affine);
    affine_to_bytes(group, image, &affine);
}

static unsigned entries_per_part(const point_batch *b)
{
    return TABLE_ENTRIES / b->group->endomorphism.parts;
}

static uint8_t *table_entry(const point_batch *b, size_t i, size_t entry)
{
    return b->tables + (i * TABLE_ENTRIES + entry) * b->group->point_bytes;
}

static uint8_t *running_sum(const point_batch *b, size_t i)
{
    return b->sums + i * b->group->point_bytes;
}

/* Writes the instructions that take a running sum from infinity to factor * P, and returns their
 * number. An instruction is always stored, and only counted where it is needed: there is no
 * doubling before the first addition, and no addition for a digit of 0. */
static size_t write_program(const point_batch *b, uint8_t *program, scalar factor)
{
    const unsigned part_count = b->group->endomorphism.parts;
    const unsigned entries = entries_per_part(b);
    scalar_part parts[MAX_SPLIT_PARTS];
    field_to_plain(&b->group->curve->fr, factor.limb, factor.limb);
    scalar_split(b->group, parts, factor.limb);
    int8_t digits[MAX_SPLIT_PARTS][MAX_PART_DIGITS] = {0};
    unsigned top = 0;
    for (unsigned part = 0; part < part_count; part++) {
        const unsigned count =
            scalar_part_digits(digits[part], &parts[part], (unsigned)__builtin_ctz(entries) + 2);
        top = MAX(top, count);
    }
    size_t length = 0;
    for (unsigned bit = top; bit-- > 0;) {
        program[length] = DOUBLE;
        length += length != 0;
        for (unsigned part = 0; part < part_count; part++) {
            const int digit = (int)digits[part][bit];
            const unsigned entry = part * entries + (unsigned)__builtin_abs(digit) / 2;
            program[length] = (uint8_t)(entry + SUBTRACT * (unsigned)(digit < 0));
            length += digit != 0;
        }
    }
    program[length] = END;
    return length + 1;
}

void batch_queue_multiple(point_batch *b, uint8_t *point, scalar factor)
{
    if (field_is_one(&b->group->curve->fr, factor.limb) ||
        point_bytes_are_zero(point, b->group->point_bytes))
        return;
    queued_multiple *m = &b->multiples[b->multiple_count];
    if (b->multiple_count++ > 0 && memcmp(&factor, &b->last_factor, sizeof factor) == 0) {
        *m = (queued_multiple){point, m[-1].next_instruction};
        return;
    }
    *m = (queued_multiple){point, b->next_program};
    b->next_program += write_program(b, b->next_program, factor);
    b->last_factor = factor;
}

/* Entry j * entries_per_part + i of a table becomes (2i + 1) * phi^j(P). The running sum holds 2P
 * meanwhile, and is left at infinity. */
static void fill_tables(point_batch *b)
{
    const size_t point_bytes = b->group->point_bytes;
    const unsigned entries = entries_per_part(b);
    for (size_t i = 0; i < b->multiple_count; i++) {
        uint8_t *point = memcpy(table_entry(b, i, 0), b->multiples[i].target, point_bytes);
        batch_queue_sum(b, running_sum(b, i), point, point, false);
    }
    batch_run_sums(b);
    for (unsigned entry = 1; entry < entries; entry++) {
        for (size_t i = 0; i < b->multiple_count; i++)
            batch_queue_sum(b, table_entry(b, i, entry), table_entry(b, i, entry - 1),
                            running_sum(b, i), false);
        batch_run_sums(b);
    }
    for (size_t i = 0; i < b->multiple_count; i++) {
        memset(running_sum(b, i), 0, point_bytes);
        for (unsigned entry = entries; entry < TABLE_ENTRIES; entry++)
            map_point(b->group, table_entry(b, i, entry), table_entry(b, i, entry - entries));
    }
}

/* Queues the next instruction of every program, and returns false once all have ended. The kernel
 * is faster where doublings stand together, so they are gathered at the front of the list and
 * additions at its back. That is done by arithmetic on the index, since a branch could not be
 * predicted. */
static bool queue_instructions(point_batch *b)
{
    const size_t count = b->multiple_count;
    addition *list = b->additions;
    size_t front = 0;
    size_t back = count;
    for (size_t i = 0; i < count; i++) {
        const unsigned instruction = *b->multiples[i].next_instruction;
        if (instruction == END)
            continue;
        b->multiples[i].next_instruction++;
        const size_t doubles = instruction / DOUBLE;
        uint8_t *sum = running_sum(b, i);
        const uint8_t *rights[2] = {table_entry(b, i, instruction % TABLE_ENTRIES), sum};
        back -= 1 - doubles;
        list[back - (back - front) * doubles] =
            (addition){sum, rights[doubles], sum, instruction / SUBTRACT % 2, 0};
        front += doubles;
    }
    memmove(list + front, list + back, (count - back) * sizeof *list);
    b->addition_count = front + count - back;
    return b->addition_count > 0;
}

void batch_run_multiples(point_batch *b)
{
    fill_tables(b);
    while (queue_instructions(b))
        batch_run_sums(b);
    for (size_t i = 0; i < b->multiple_count; i++)
        memcpy(b->multiples[i].target, running_sum(b, i), b->group->point_bytes);
    b->next_program = b->programs;
    b->multiple_count = 0;
}

static size_t lay_out_chunk(const chunked_array *array, point_batch *b, arena a)
{
    uint8_t *points = arena_take(&a, array->chunk, array->group->point_bytes);
    const size_t bytes = batch_lay_out(b, a, point_kernels_of(array->kernels, array->group),
                                       array->group, array->chunk);
    b->points = points;
    return bytes;
}

/* A chunk is a full batch, unless that would leave a thread with fewer than two or with no room. */
splug_status chunked_array_begin(chunked_array *array, cpu_context *context,
                                 const arith_group *group, uint64_t count, splug_error *error)
{
    const uint64_t threads = pool_threads(context->pool);
    const uint64_t allowance = memory_available(context) / threads;
    const uint64_t per_task = MIN(MAX(count / (2 * threads), SMALL_CHUNK), count);
    *array = (chunked_array){context->kernels, group, count,
                             MIN(per_task, batch_of(context->kernels, group)), NULL};
    point_batch batch;
    while (array->chunk > LEAST_CHUNK && lay_out_chunk(array, &batch, (arena){0}) > allowance)
        array->chunk = MAX(array->chunk / 2, LEAST_CHUNK);
    return workspace_acquire(context, 0, lay_out_chunk(array, &batch, (arena){0}),
                             howmany(count, array->chunk), &array->space, error);
}

point_batch worker_batch(const chunked_array *array, unsigned worker)
{
    point_batch batch;
    lay_out_chunk(array, &batch, worker_arena(array->space, worker));
    return batch;
}
