/* The state of translate.c, and its operand stack.
 *
 * That stack exists only while translating. An entry is `register * scale + offset`, not yet
 * computed, so constants, additions and multiplications by constants cost no instruction until
 * something needs the value. An entry that has been computed owns a temporary register. */
#ifndef LIB_WITNESS_WASM_TRANSLATOR_H
#define LIB_WITNESS_WASM_TRANSLATOR_H

#include "lib/witness/wasm/code.h"

enum { MAX_LOCALS = 1 << 10, MAX_OPERANDS = 1 << 12, MAX_BLOCKS = 1 << 12 };

/* Marks a register of the function about to be called, until the caller's own are counted. */
enum { CALLEE_REGISTER = MAX_FUNCTION_REGISTERS };

#define NO_JUMP UINT32_MAX

typedef struct stack_entry {
    uint16_t reg;
    uint8_t type;
    uint32_t scale, offset;
} stack_entry;

typedef struct open_block {
    uint8_t opcode; /* WASM_BLOCK, WASM_LOOP, WASM_IF or WASM_ELSE. */
    uint8_t type;
    bool unreachable, may_return;
    uint16_t result;
    uint32_t height;
    uint32_t start;     /* Its first instruction. An `if` has its branch just before. */
    uint32_t last_jump; /* To its end. Each such jump holds the one before it in x. */
} open_block;

typedef struct translator {
    const wasm_file *file;
    module_code *code;
    bool invalid, out_of_memory;
    uint32_t label; /* The last jump target. Instructions are not fused across it. */
    uint32_t locals, registers, height, depth, spare_count;
    uint8_t local_types[MAX_LOCALS];
    stack_entry stack[MAX_OPERANDS];
    open_block blocks[MAX_BLOCKS];
    uint16_t spare[MAX_FUNCTION_REGISTERS]; /* Temporaries that no entry owns. */
} translator;

static inline uint32_t here(const translator *t)
{
    return t->code->instructions.count;
}

static inline code_instruction *instruction_at(const translator *t, uint32_t index)
{
    return &t->code->instructions.items[index];
}

static inline void emit(translator *t, code_instruction instruction)
{
    t->out_of_memory |= !ARRAY_PUSH(t->code->instructions, instruction);
}

static inline bool is_temporary(const translator *t, uint16_t reg)
{
    return reg >= FIRST_LOCAL + t->locals;
}

static inline uint16_t new_temporary(translator *t)
{
    if (t->spare_count > 0)
        return t->spare[--t->spare_count];
    if (t->registers + 1 < MAX_FUNCTION_REGISTERS)
        return (uint16_t)t->registers++;
    t->invalid = true;
    return 0;
}

/* Gives an entry's register for its last use. */
static inline uint16_t release(translator *t, stack_entry e)
{
    if (is_temporary(t, e.reg))
        t->spare[t->spare_count++] = e.reg;
    return e.reg;
}

static inline stack_entry in_register(uint16_t reg, uint8_t type)
{
    return (stack_entry){reg, type, 1, 0};
}

static inline void push(translator *t, stack_entry e)
{
    if (t->height < MAX_OPERANDS)
        t->stack[t->height++] = e;
    else
        t->invalid = true;
}

/* WASM_VOID takes any type. Code that cannot be reached may pop what is not there. */
static inline stack_entry pop(translator *t, uint8_t type)
{
    const open_block *block = &t->blocks[t->depth - 1];
    if (t->height == block->height) {
        t->invalid |= !block->unreachable;
        return in_register(0, type);
    }
    const stack_entry e = t->stack[--t->height];
    t->invalid |= type != WASM_VOID && e.type != type;
    return e;
}

static inline void emit_and_push(translator *t, code_instruction instruction, uint8_t type)
{
    instruction.d = new_temporary(t);
    emit(t, instruction);
    push(t, in_register(instruction.d, type));
}

static inline bool is_computed(stack_entry e)
{
    return e.scale == 1 && e.offset == 0;
}

static inline void assign(translator *t, uint16_t target, stack_entry e)
{
    const code_op op = is_computed(e) ? CODE_MOVE : CODE_AFFINE;
    emit(t, (code_instruction){op, target, e.reg, 0, e.scale, e.offset, 0});
}

static inline stack_entry into_temporary(translator *t, stack_entry e)
{
    release(t, e);
    const uint16_t reg = new_temporary(t);
    assign(t, reg, e);
    return in_register(reg, e.type);
}

static inline stack_entry pop_value(translator *t, uint8_t type)
{
    const stack_entry e = pop(t, type);
    return is_computed(e) ? e : into_temporary(t, e);
}

/* An entry of scale 1, whose offset can go into an instruction. */
static inline stack_entry pop_address(translator *t)
{
    const stack_entry e = pop(t, WASM_I32);
    return e.scale == 1 ? e : into_temporary(t, e);
}

/* Computes the entries that read the local in register `reg`, or any local if that is 0. */
static inline void detach_from_local(translator *t, uint16_t reg)
{
    /* Those below the innermost block were detached when it opened. */
    for (uint32_t i = t->blocks[t->depth - 1].height; i < t->height; i++) {
        const uint16_t read = t->stack[i].reg;
        if (read != 0 && !is_temporary(t, read) && (reg == 0 || read == reg))
            t->stack[i] = into_temporary(t, t->stack[i]);
    }
}

/* Takes back the last instruction if it is an `op` that computed `e`. */
static inline bool retract(translator *t, code_op op, stack_entry e, code_instruction *retracted)
{
    if (here(t) <= t->label || !is_temporary(t, e.reg))
        return false;
    *retracted = *instruction_at(t, here(t) - 1);
    if (retracted->op != op || retracted->d != e.reg)
        return false;
    t->code->instructions.count--;
    return true;
}

#endif
