/* Each multiplication splits its scalar by the endomorphism and follows its own sparse digits. All
 * take their next step together, so that every step shares one inversion across a full batch. */
#include "plugin/cpu/group_fft/batch.h"

#include "arith/point.h"
#include "arith/scalar.h"

#include <string.h>

/* An instruction doubles, or adds or subtracts one of the table's entries. */
enum {
    TABLE_ENTRIES = 16,
    SUBTRACT = TABLE_ENTRIES,
    DOUBLE = 2 * TABLE_ENTRIES,
    END = 0xff,
    /* A doubling for each digit, and an addition for at most every fifth digit of two parts; the
     * four parts of G2 need fewer. */
    MAX_INSTRUCTIONS = MAX_PART_DIGITS + 2 * howmany(MAX_PART_DIGITS, 5) + 1
};

typedef struct multiple {
    uint8_t *target;
    const uint8_t *next_instruction;
} multiple;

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

void batch_add(point_batch *b)
{
    b->kernels->add(b->group->field, b->additions, b->addition_count, 0, b->workspace);
    b->addition_count = 0;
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

/* Returns the program's length. It starts from infinity. */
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
    multiple *m = &b->multiples[b->multiple_count];
    if (b->multiple_count++ > 0 && memcmp(&factor, &b->last_factor, sizeof factor) == 0) {
        *m = (multiple){point, m[-1].next_instruction};
        return;
    }
    *m = (multiple){point, b->next_program};
    b->next_program += write_program(b, b->next_program, factor);
    b->last_factor = factor;
}

/* Leaves each running sum at infinity, having used it for twice its point. */
static void fill_tables(point_batch *b)
{
    const size_t point_bytes = b->group->point_bytes;
    const unsigned entries = entries_per_part(b);
    for (size_t i = 0; i < b->multiple_count; i++) {
        uint8_t *point = memcpy(table_entry(b, i, 0), b->multiples[i].target, point_bytes);
        batch_queue_sum(b, running_sum(b, i), point, point, false);
    }
    batch_add(b);
    for (unsigned entry = 1; entry < entries; entry++) {
        for (size_t i = 0; i < b->multiple_count; i++)
            batch_queue_sum(b, table_entry(b, i, entry), table_entry(b, i, entry - 1),
                            running_sum(b, i), false);
        batch_add(b);
    }
    for (size_t i = 0; i < b->multiple_count; i++) {
        memset(running_sum(b, i), 0, point_bytes);
        for (unsigned entry = entries; entry < TABLE_ENTRIES; entry++) {
            arith_affine point;
            affine_from_bytes(b->group, &point, table_entry(b, i, entry - entries));
            affine_endomorphism(b->group, &point, &point);
            affine_to_bytes(b->group, table_entry(b, i, entry), &point);
        }
    }
}

/* Doublings gather at the front of the list, and additions at its back. */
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

void batch_multiply(point_batch *b)
{
    fill_tables(b);
    while (queue_instructions(b))
        batch_add(b);
    for (size_t i = 0; i < b->multiple_count; i++)
        memcpy(b->multiples[i].target, running_sum(b, i), b->group->point_bytes);
    b->next_program = b->programs;
    b->multiple_count = 0;
}
