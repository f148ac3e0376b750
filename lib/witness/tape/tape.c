/* Makes a tape ready to run. Fresh ones and those from files pass the same validation, after which
 * every index in them is within its array. A tape that is valid but wrong gives wrong numbers, and
 * nothing worse. */
#include "lib/witness/tape/tape.h"

#include "arith/path.h"

#include <stdlib.h>
#include <string.h>

#define WORD SLOT_WORD
#define WIDE SLOT_WIDE

const tape_signature tape_signatures[TAPE_OPS] = {
    [TAPE_MULTIPLY_ADD] = {WORD, {WORD, WORD, WORD}},
    [TAPE_SUM] = {WORD, {SLOT_NONE, SLOT_NONE, WORD}},
    [TAPE_SLICE] = {WORD, {WORD}},
    [TAPE_LOGIC] = {WORD, {WORD, WORD, WORD}},
    [TAPE_BIT_LOGIC] = {WORD, {WORD, WORD, WORD}},
    [TAPE_EQUAL] = {WORD, {WORD, WORD}},
    [TAPE_LESS] = {WORD, {WORD, WORD}},
    [TAPE_SELECT] = {WORD, {WORD, WORD, WORD}},
    [TAPE_OPERATOR] = {WORD, {WORD, WORD}},
    [TAPE_WIDE_BITS] = {WORD, {WIDE}},
    [TAPE_WIDE_FITS] = {WORD, {WIDE}},
    [TAPE_WIDE_EQUAL] = {WORD, {WIDE, WIDE}},
    [TAPE_WIDE_LESS] = {WORD, {WIDE, WIDE}},
    [TAPE_INPUT] = {WIDE, {SLOT_NONE}},
    [TAPE_WIDEN] = {WIDE, {WORD}},
    [TAPE_WIDE_SLICE] = {WIDE, {WIDE}},
    [TAPE_WIDE_ADD] = {WIDE, {WIDE, WIDE}},
    [TAPE_WIDE_SUBTRACT] = {WIDE, {WIDE, WIDE}},
    [TAPE_WIDE_MULTIPLY] = {WIDE, {WIDE, WIDE}},
    [TAPE_WIDE_SUM] = {WIDE, {SLOT_NONE}},
    [TAPE_WIDE_SELECT] = {WIDE, {WORD, WIDE, WIDE}},
    [TAPE_WIDE_OPERATOR] = {WIDE, {WIDE, WIDE}},
    [TAPE_INVERT] = {WIDE, {WIDE}},
    [TAPE_CHECK] = {SLOT_NONE, {WORD}},
};

/* ---- Validation -------------------------------------------------------------------------- */

static bool valid_slot(const tape_header *h, slot_type type, uint32_t slot)
{
    return type == SLOT_NONE || slot < (type == SLOT_WORD ? h->word_slots : h->wide_slots);
}

/* Each sum's terms follow those of the one before, so no file makes more work than its size. */
static bool valid_terms(const tape_content *c, const tape_instruction *sum, uint32_t *next_term)
{
    const tape_header *h = &c->header;
    if (sum->a != *next_term || sum->b > h->counts[TAPE_TERMS] - sum->a)
        return false;
    const tape_term *terms = c->arrays[TAPE_TERMS];
    for (; *next_term < sum->a + sum->b; ++*next_term) {
        const tape_term *t = &terms[*next_term];
        if (sum->op == TAPE_SUM ? t->slot >= h->word_slots
                                : t->slot >= h->wide_slots ||
                                      (uint64_t)t->coefficient >= h->counts[TAPE_COEFFICIENTS])
            return false;
    }
    return true;
}

static bool valid_instructions(const tape_content *c, uint32_t at, uint32_t end,
                               uint32_t *next_term)
{
    const tape_header *h = &c->header;
    const tape_instruction *instructions = c->arrays[TAPE_INSTRUCTIONS];
    uint32_t batch_left = 0;
    for (; at < end; at++) {
        const tape_instruction *i = &instructions[at];
        if (i->op >= TAPE_OPS)
            return false;
        const tape_signature *s = &tape_signatures[i->op];
        if (!valid_slot(h, s->result, i->d) || !valid_slot(h, s->operands[0], i->a) ||
            !valid_slot(h, s->operands[1], i->b) || !valid_slot(h, s->operands[2], i->c))
            return false;
        if (i->op == TAPE_INVERT && batch_left == 0)
            batch_left = i->x;
        if ((i->op == TAPE_INVERT) != (batch_left > 0) || batch_left > INVERSION_BATCH)
            return false;
        batch_left -= batch_left > 0;
        if ((i->op == TAPE_INPUT && i->a >= h->inputs) ||
            ((i->op == TAPE_OPERATOR || i->op == TAPE_WIDE_OPERATOR) && i->x >= OPERATORS) ||
            ((i->op == TAPE_SUM || i->op == TAPE_WIDE_SUM) && !valid_terms(c, i, next_term)))
            return false;
    }
    return batch_left == 0;
}

static bool valid_runs(const tape_content *c, uint32_t at, uint32_t end, uint32_t wires)
{
    const wire_run *runs = c->arrays[TAPE_RUNS];
    uint64_t written = 0;
    for (; at < end; at++) {
        const slot_type type = runs[at].kind >= WIRES_WIDE ? SLOT_WIDE : SLOT_WORD;
        if (runs[at].kind >= WIRE_RUN_KINDS || runs[at].count == 0 ||
            !valid_slot(&c->header, type, runs[at].slot))
            return false;
        written += runs[at].count;
    }
    return written == wires;
}

static bool valid_content(const tape_content *c)
{
    const tape_header *h = &c->header;
    const uint32_t *counts = h->counts, *successors = c->arrays[TAPE_SUCCESSORS];
    const uint64_t constants = (uint64_t)counts[TAPE_WORD_CONSTANTS] + counts[TAPE_WIDE_CONSTANTS];
    if (counts[TAPE_WORD_CONSTANTS] > h->word_slots ||
        counts[TAPE_WIDE_CONSTANTS] > h->wide_slots ||
        (uint64_t)h->word_slots + h->wide_slots > constants + counts[TAPE_INSTRUCTIONS])
        return false;
    tape_task last = {0};
    uint32_t next_term = 0;
    for (uint32_t t = 0; t < counts[TAPE_TASKS]; t++) {
        const tape_task task = ((const tape_task *)c->arrays[TAPE_TASKS])[t];
        if (task.instruction_end < last.instruction_end || task.run_end < last.run_end ||
            task.wire_end < last.wire_end || task.successor_end < last.successor_end ||
            task.instruction_end > counts[TAPE_INSTRUCTIONS] || task.run_end > counts[TAPE_RUNS] ||
            task.successor_end > counts[TAPE_SUCCESSORS] ||
            !valid_instructions(c, last.instruction_end, task.instruction_end, &next_term) ||
            !valid_runs(c, last.run_end, task.run_end, task.wire_end - last.wire_end))
            return false;
        for (uint32_t i = last.successor_end; i < task.successor_end; i++)
            if (successors[i] <= t || successors[i] >= counts[TAPE_TASKS])
                return false;
        last = task;
    }
    return last.wire_end == h->wires && last.run_end == counts[TAPE_RUNS];
}

/* ---- What is derived from the content ---------------------------------------------------- */

static bool spread_coefficients(witness_tape *tape)
{
    const uint32_t count = tape->content.header.counts[TAPE_COEFFICIENTS];
    const plain_number *plain = tape->content.arrays[TAPE_COEFFICIENTS];
    tape->coefficients = malloc(((size_t)count + 1) * sizeof *tape->coefficients);
    const plain_number two_64 = plain_power_of_two(64);
    uint64_t step[MAX_WORDS];
    field_from_plain(tape->fr, step, &two_64);
    for (uint32_t i = 0; tape->coefficients && i < count; i++) {
        plain_number c;
        field_mul(tape->fr, c.limbs, step, plain[i].limbs);
        for (unsigned j = 0; j < SCALAR_LIMBS; j++) {
            field_mul(tape->fr, c.limbs, step, c.limbs);
            tape->coefficients[i].by_limb[j] = c;
        }
    }
    return tape->coefficients != NULL;
}

static bool invert_small_numbers(witness_tape *tape)
{
    const wire_run *runs = tape->content.arrays[TAPE_RUNS];
    uint32_t i = tape->content.header.counts[TAPE_RUNS];
    while (i > 0 && runs[i - 1].kind != WIRES_WORD_INVERSE)
        i--;
    if (i == 0)
        return true;
    tape->small_inverses = calloc(SMALL_INVERSES, sizeof *tape->small_inverses);
    if (!tape->small_inverses)
        return false;
    for (i = 0; i < SMALL_INVERSES; i++)
        tape->small_inverses[i].limbs[0] = i;
    for (i = 0; i < SMALL_INVERSES; i += INVERSION_BATCH)
        invert_together(tape->fr, tape->small_inverses + i, INVERSION_BATCH);
    return true;
}

static int compare_urgency(const void *left, const void *right, void *chains)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    const uint64_t *chain = chains;
    return chain[a] != chain[b] ? (chain[a] < chain[b]) - (chain[a] > chain[b]) : (a > b) - (a < b);
}

static bool rank_tasks(witness_tape *tape)
{
    const uint32_t count = tape->content.header.counts[TAPE_TASKS];
    const tape_task *tasks = tape->content.arrays[TAPE_TASKS];
    const uint32_t *successors = tape->content.arrays[TAPE_SUCCESSORS];
    tape->by_urgency = calloc(count, sizeof *tape->by_urgency);
    tape->urgency_rank = calloc(count, sizeof *tape->urgency_rank);
    tape->predecessors = calloc(count, sizeof *tape->predecessors);
    uint64_t *chain = calloc(count, sizeof *chain);
    const bool allocated = tape->by_urgency && tape->urgency_rank && tape->predecessors && chain;
    for (uint32_t t = count; allocated && t-- > 0;) {
        for (uint32_t i = t ? tasks[t - 1].successor_end : 0; i < tasks[t].successor_end; i++) {
            tape->predecessors[successors[i]]++;
            chain[t] = chain[successors[i]] > chain[t] ? chain[successors[i]] : chain[t];
        }
        chain[t] += tasks[t].cost;
        tape->by_urgency[t] = t;
    }
    if (allocated)
        qsort_r(tape->by_urgency, count, sizeof *tape->by_urgency, compare_urgency, chain);
    for (uint32_t i = 0; allocated && i < count; i++)
        tape->urgency_rank[tape->by_urgency[i]] = i;
    free(chain);
    return allocated;
}

snarkplug_status tape_from_content(tape_content *content, const module_info *info, const char *name,
                                   witness_tape **tape, snarkplug_error *error)
{
    *tape = NULL;
    const tape_header h = content->header;
    if (memcmp(h.digest, info->digest, sizeof h.digest) != 0 || h.inputs != info->inputs ||
        h.wires != info->wires)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: the tape is of another circuit", name);
    if (!valid_content(content))
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: the tape is damaged", name);
    witness_tape *made = calloc(1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    arith_path path;
    arith_path_choose(&path);
    *made =
        (witness_tape){.content = *content,
                       .info = {h.guards, h.counts[TAPE_INSTRUCTIONS], tape_content_bytes(content),
                                (uint64_t)h.word_slots * sizeof(int64_t) +
                                    (uint64_t)h.wide_slots * sizeof(plain_number)},
                       .fr = &info->curve->fr,
                       .adx = path != ARITH_PORTABLE};
    *content = (tape_content){0};
    if (!spread_coefficients(made) || !invert_small_numbers(made) || !rank_tasks(made)) {
        tape_free(made);
        return FAIL_MEMORY(error);
    }
    *tape = made;
    return SNARKPLUG_OK;
}

void tape_free(witness_tape *tape)
{
    if (!tape)
        return;
    tape_content_free(&tape->content);
    free(tape->coefficients);
    free(tape->small_inverses);
    free(tape->by_urgency);
    free(tape->urgency_rank);
    free(tape->predecessors);
    free(tape);
}

const tape_info *tape_describe(const witness_tape *tape)
{
    return &tape->info;
}

/* ---- Files ------------------------------------------------------------------------------- */

uint64_t tape_file_bytes(const witness_tape *tape)
{
    return tape_content_bytes(&tape->content);
}

void tape_serialize(const witness_tape *tape, void *buffer)
{
    tape_content_write(&tape->content, buffer);
}

snarkplug_status tape_deserialize(const circom_module *module, const input_file *file,
                                  witness_tape **tape, snarkplug_error *error)
{
    *tape = NULL;
    tape_content content;
    snarkplug_status status = tape_content_read(&content, file, error);
    if (status == SNARKPLUG_OK)
        status = tape_from_content(&content, module_describe(module), file->name, tape, error);
    tape_content_free(&content);
    return status;
}

/* ---- Workspaces -------------------------------------------------------------------------- */

tape_workspace *tape_workspace_create(const witness_tape *tape)
{
    const tape_header *h = &tape->content.header;
    tape_workspace *w = calloc(1, sizeof *w);
    if (!w)
        return NULL;
    const size_t wide_bytes = ((size_t)h->wide_slots + 1) * sizeof *w->wides;
    *w = (tape_workspace){.tape = tape,
                          .words = calloc((size_t)h->word_slots + 1, sizeof *w->words),
                          .wides = aligned_alloc(sizeof *w->wides, wide_bytes),
                          .waiting = calloc(h->counts[TAPE_TASKS], sizeof *w->waiting)};
    if (!w->words || !w->wides || !w->waiting) {
        tape_workspace_free(w);
        return NULL;
    }
    memset(w->wides, 0, wide_bytes);
    const int64_t *words = tape->content.arrays[TAPE_WORD_CONSTANTS];
    const plain_number *wides = tape->content.arrays[TAPE_WIDE_CONSTANTS];
    for (uint32_t i = 0; i < h->counts[TAPE_WORD_CONSTANTS]; i++)
        w->words[i] = words[i];
    for (uint32_t i = 0; i < h->counts[TAPE_WIDE_CONSTANTS]; i++)
        w->wides[i] = wides[i];
    return w;
}

void tape_workspace_wipe(tape_workspace *workspace)
{
    const tape_header *h = &workspace->tape->content.header;
    const uint32_t words = h->counts[TAPE_WORD_CONSTANTS], wides = h->counts[TAPE_WIDE_CONSTANTS];
    explicit_bzero(workspace->words + words, (h->word_slots - words) * sizeof *workspace->words);
    explicit_bzero(workspace->wides + wides, (h->wide_slots - wides) * sizeof *workspace->wides);
}

void tape_workspace_free(tape_workspace *workspace)
{
    if (!workspace)
        return;
    if (workspace->words && workspace->wides)
        tape_workspace_wipe(workspace);
    free(workspace->words);
    free(workspace->wides);
    free(workspace->waiting);
    free(workspace);
}
