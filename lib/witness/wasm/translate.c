/* Validates each function and translates it, in one pass. */
#include "lib/witness/wasm/library.h"
#include "lib/witness/wasm/translator.h"

#include <stdlib.h>

/* ---- Arithmetic and memory --------------------------------------------------------------- */

static void translate_addition(translator *t, bool subtract)
{
    stack_entry b = pop(t, WASM_I32);
    stack_entry a = pop(t, WASM_I32);
    if (subtract) {
        b.scale = 0 - b.scale;
        b.offset = 0 - b.offset;
    }
    const uint32_t offset = a.offset + b.offset;
    if (a.reg == 0 || b.reg == 0) {
        stack_entry sum = a.reg ? a : b;
        sum.offset = offset;
        push(t, sum);
        return;
    }
    if (b.scale != 1) {
        const stack_entry scaled = b;
        b = a;
        a = scaled;
    }
    if (b.scale != 1)
        b = into_temporary(t, (stack_entry){b.reg, WASM_I32, b.scale, 0});
    const uint16_t first = release(t, a), second = release(t, b);
    emit_and_push(t, (code_instruction){CODE_AFFINE, 0, first, second, a.scale, offset, 0},
                  WASM_I32);
}

static bool translate_scaling(translator *t)
{
    if (t->height < t->blocks[t->depth - 1].height + 2 ||
        (t->stack[t->height - 1].reg != 0 && t->stack[t->height - 2].reg != 0))
        return false;
    const stack_entry b = pop(t, WASM_I32);
    const stack_entry a = pop(t, WASM_I32);
    const uint32_t factor = a.reg ? b.offset : a.offset;
    const stack_entry e = a.reg ? a : b;
    push(t, (stack_entry){e.reg, WASM_I32, e.reg ? e.scale * factor : 1, e.offset * factor});
    return true;
}

static void translate_numeric(translator *t, uint8_t opcode)
{
    static const struct {
        uint8_t first, count, operands, operand_type, result_type;
    } ranges[] = {
        {WASM_I32_EQZ, 1, 1, WASM_I32, WASM_I32},
        {WASM_I32_EQ, 10, 2, WASM_I32, WASM_I32},
        {WASM_I64_EQZ, 1, 1, WASM_I64, WASM_I32},
        {WASM_I64_EQ, 10, 2, WASM_I64, WASM_I32},
        {WASM_I32_ADD, 13, 2, WASM_I32, WASM_I32},
        {WASM_I64_ADD, 13, 2, WASM_I64, WASM_I64},
        {WASM_I32_WRAP_I64, 1, 1, WASM_I64, WASM_I32},
        {WASM_I64_EXTEND_I32_S, 2, 1, WASM_I32, WASM_I64},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        if (opcode < ranges[i].first || opcode >= ranges[i].first + ranges[i].count)
            continue;
        const uint8_t type = ranges[i].operand_type;
        const stack_entry b = ranges[i].operands == 2 ? pop_value(t, type) : in_register(0, type);
        const stack_entry a = pop_value(t, type);
        const code_op op =
            opcode == WASM_I32_EQZ || opcode == WASM_I64_EQZ ? CODE_IS_ZERO : CODE_INTEGER;
        const uint16_t first = release(t, a), second = release(t, b);
        emit_and_push(t, (code_instruction){op, 0, first, second, opcode, 0, 0},
                      ranges[i].result_type);
        return;
    }
    t->invalid = true;
}

static void translate_access(translator *t, wasm_instruction w)
{
    enum { I = WASM_I32, L = WASM_I64, FIRST_STORE = 14 };
    /* In the order of the opcodes. Those with no bytes are for floating point. */
    static const struct {
        uint8_t bytes, type, is_signed;
    } accesses[] = {{4, I, 0}, {8, L, 0}, {0},       {0},       {1, I, 1}, {1, I, 0},
                    {2, I, 1}, {2, I, 0}, {1, L, 1}, {1, L, 0}, {2, L, 1}, {2, L, 0},
                    {4, L, 1}, {4, L, 0}, {4, I, 0}, {8, L, 0}, {0},       {0},
                    {1, I, 0}, {2, I, 0}, {1, L, 0}, {2, L, 0}, {4, L, 0}};
    const unsigned index = w.opcode - WASM_I32_LOAD;
    const uint8_t bytes = accesses[index].bytes, type = accesses[index].type;
    const uint32_t offset = (uint32_t)w.immediate;
    t->invalid |= bytes == 0;
    if (index >= FIRST_STORE) {
        const stack_entry value = pop_value(t, type);
        const stack_entry at = pop_address(t);
        const uint16_t base = release(t, at), source = release(t, value);
        emit(t, (code_instruction){CODE_STORE, 0, base, source, offset, at.offset, bytes});
        return;
    }
    const stack_entry at = pop_address(t);
    const uint32_t extend = !accesses[index].is_signed ? 0 : type == WASM_I32 ? 32 : 64;
    const code_op op = bytes == 4 && !extend ? CODE_LOAD32 : CODE_LOAD;
    emit_and_push(t, (code_instruction){op, 0, release(t, at), bytes, offset, at.offset, extend},
                  type);
}

static void translate_local(translator *t, wasm_instruction w)
{
    if (w.immediate >= t->locals) {
        t->invalid = true;
        return;
    }
    const stack_entry local =
        in_register((uint16_t)(FIRST_LOCAL + w.immediate), t->local_types[w.immediate]);
    if (w.opcode != WASM_LOCAL_GET) {
        const stack_entry value = pop(t, local.type);
        detach_from_local(t, local.reg);
        assign(t, local.reg, value);
        release(t, value);
    }
    if (w.opcode != WASM_LOCAL_SET)
        push(t, local);
}

/* ---- Calls ------------------------------------------------------------------------------- */

static void translate_library_call(translator *t, code_op op)
{
    const unsigned count = library_operands(op);
    stack_entry at[3] = {0};
    for (unsigned i = count; i-- > 0;)
        at[count == 1 ? 1 : i] = pop_address(t);
    for (unsigned i = 0; i < 3; i++)
        release(t, at[i]);
    const code_instruction call = {op,           at[0].reg,    at[1].reg,   at[2].reg,
                                   at[0].offset, at[1].offset, at[2].offset};
    if (op == CODE_TO_INT || op == CODE_IS_TRUE)
        emit_and_push(t, call, WASM_I32);
    else
        emit(t, call);
}

static void translate_call(translator *t, wasm_instruction w)
{
    const wasm_file *file = t->file;
    const uint32_t index = (uint32_t)w.immediate;
    const bool direct = w.opcode == WASM_CALL;
    if (index >= (direct ? file->function_count : file->type_count)) {
        t->invalid = true;
        return;
    }
    if (direct && index < file->import_count) {
        const runtime_import import = library_import(file, index);
        const uint16_t a = import == IMPORT_EXCEPTION ? release(t, pop_value(t, WASM_I32)) : 0;
        emit(t, (code_instruction){.op = CODE_IMPORT, .a = a, .x = import});
        t->code->logs |= import == IMPORT_LOG_TEXT || import == IMPORT_LOG_NUMBER;
        return;
    }
    if (direct && t->code->native_library) {
        const code_op op = library_replacement(index - file->import_count);
        if (op != CODE_CALL) {
            translate_library_call(t, op);
            return;
        }
    }
    const wasm_type *type = &file->types[direct ? file->functions[index].type : index];
    const stack_entry entry = direct ? in_register(0, WASM_I32) : pop_value(t, WASM_I32);
    for (size_t i = type->parameters.size; i-- > 0;) {
        const stack_entry argument = pop(t, type->parameters.data[i]);
        assign(t, (uint16_t)(CALLEE_REGISTER + FIRST_LOCAL + i), argument);
        release(t, argument);
    }
    const code_op op = direct ? CODE_CALL : CODE_CALL_INDIRECT;
    emit_and_push(t, (code_instruction){.op = op, .a = release(t, entry), .x = index},
                  type->result);
    if (type->result == WASM_VOID)
        release(t, pop(t, WASM_VOID));
}

/* ---- Control ----------------------------------------------------------------------------- */

/* Emits a branch that is taken if the popped condition equals `when`, with what computed the
 * condition fused into it. */
static void emit_branch(translator *t, bool when, uint32_t target, uint16_t flags)
{
    stack_entry condition = pop_value(t, WASM_I32);
    detach_from_local(t, 0);
    release(t, condition);
    code_instruction last;
    if (retract(t, CODE_IS_ZERO, condition, &last)) {
        condition.reg = last.a;
        when = !when;
    }
    if (retract(t, CODE_IS_TRUE, condition, &last))
        emit(t, (code_instruction){CODE_BRANCH_ON_ELEMENT, flags, last.a, when, target, last.y, 0});
    else
        emit(t, (code_instruction){CODE_BRANCH, 0, condition.reg, when, target, 0, 0});
}

static void begin_block(translator *t, uint8_t opcode, uint8_t type)
{
    if (t->depth == MAX_BLOCKS) {
        t->invalid = true;
        return;
    }
    if (opcode == WASM_IF)
        emit_branch(t, false, NO_JUMP, 0);
    else if (t->depth > 0)
        detach_from_local(t, 0);
    t->label = here(t);
    const uint16_t result = type == WASM_VOID ? 0 : new_temporary(t);
    t->blocks[t->depth++] =
        (open_block){opcode, type, false, false, result, t->height, here(t), NO_JUMP};
}

static void leave_unreachable(translator *t)
{
    open_block *block = &t->blocks[t->depth - 1];
    while (t->height > block->height)
        release(t, pop(t, WASM_VOID));
    block->unreachable = true;
}

static void deliver_result(translator *t, const open_block *block)
{
    if (block->type == WASM_VOID)
        return;
    const stack_entry value = pop(t, block->type);
    assign(t, block->result, value);
    release(t, value);
}

static void translate_jump(translator *t, wasm_instruction w)
{
    if (w.immediate >= t->depth) {
        t->invalid = true;
        return;
    }
    open_block *block = &t->blocks[t->depth - 1 - w.immediate];
    const bool back = block->opcode == WASM_LOOP;
    const uint32_t target = back ? block->start : block->last_jump;
    if (w.opcode == WASM_BR_IF) {
        /* circom never passes a value with a conditional jump. */
        t->invalid |= !back && block->type != WASM_VOID;
        emit_branch(t, true, target, BRANCH_LEAVES_LOOP);
    } else {
        if (!back)
            deliver_result(t, block);
        emit(t, (code_instruction){.op = CODE_JUMP, .x = target});
        leave_unreachable(t);
    }
    if (!back)
        block->last_jump = here(t) - 1;
}

static bool reports_failure(const code_instruction *instruction)
{
    return instruction->op == CODE_IMPORT && instruction->x <= IMPORT_ERROR_MESSAGE;
}

static void translate_return(translator *t)
{
    open_block *block = &t->blocks[t->depth - 1];
    const bool fails = here(t) > block->start && reports_failure(instruction_at(t, here(t) - 1));
    block->may_return |= !fails;
    const uint8_t type = t->blocks[0].type;
    const uint16_t value = type == WASM_VOID ? 0 : release(t, pop_value(t, type));
    emit(t, (code_instruction){.op = CODE_RETURN, .a = value});
    leave_unreachable(t);
}

/* An assert's arm passes two numbers to the function that builds its message, and then fails. */
static bool arm_only_fails(const translator *t, uint32_t start)
{
    for (uint32_t i = start; i < here(t) && i < start + 5; i++) {
        const code_instruction *next = instruction_at(t, i);
        if (reports_failure(next))
            return true;
        if (next->op != CODE_MOVE && next->op != CODE_AFFINE && next->op != CODE_CALL)
            return false;
    }
    return false;
}

static void end_arm(translator *t, const open_block *block)
{
    deliver_result(t, block);
    t->invalid |= t->height != block->height;
}

static void translate_else(translator *t)
{
    open_block *block = &t->blocks[t->depth - 1];
    if (block->opcode != WASM_IF) {
        t->invalid = true;
        return;
    }
    end_arm(t, block);
    emit(t, (code_instruction){.op = CODE_JUMP, .x = block->last_jump});
    block->last_jump = here(t) - 1;
    instruction_at(t, block->start - 1)->x = t->label = here(t);
    block->opcode = WASM_ELSE;
    block->unreachable = false;
}

static void mark_join(const translator *t, code_instruction *branch, const open_block *block)
{
    if (branch->op != CODE_BRANCH_ON_ELEMENT)
        return;
    branch->z = here(t);
    if (block->may_return)
        branch->d |= BRANCH_MAY_RETURN;
}

static void end_block(translator *t)
{
    const open_block *block = &t->blocks[t->depth - 1];
    end_arm(t, block);
    if (t->out_of_memory)
        return;
    for (uint32_t at = block->last_jump; at != NO_JUMP;) {
        code_instruction *jump = instruction_at(t, at);
        at = jump->x;
        jump->x = here(t);
        mark_join(t, jump, block);
    }
    if (block->opcode == WASM_IF || block->opcode == WASM_ELSE) {
        code_instruction *branch = instruction_at(t, block->start - 1);
        mark_join(t, branch, block);
        if (block->opcode == WASM_IF) {
            t->invalid |= block->type != WASM_VOID;
            branch->x = here(t);
            if (branch->op == CODE_BRANCH_ON_ELEMENT && arm_only_fails(t, block->start))
                branch->d |= BRANCH_ASSERTS;
        }
    }
    t->label = here(t);
    if (--t->depth == 0) {
        emit(t, (code_instruction){.op = CODE_RETURN, .a = block->result});
        return;
    }
    t->blocks[t->depth - 1].may_return |= block->may_return;
    if (block->type != WASM_VOID)
        push(t, in_register(block->result, block->type));
}

/* ---- Functions --------------------------------------------------------------------------- */

static void translate_instruction(translator *t, wasm_instruction w)
{
    const uint32_t low = (uint32_t)w.immediate, high = (uint32_t)(w.immediate >> 32);
    switch (w.opcode) {
    case WASM_NOP:
        break;
    case WASM_UNREACHABLE:
        emit(t, (code_instruction){.op = CODE_TRAP});
        leave_unreachable(t);
        break;
    case WASM_BLOCK:
    case WASM_LOOP:
    case WASM_IF:
        begin_block(t, w.opcode, (uint8_t)low);
        break;
    case WASM_ELSE:
        translate_else(t);
        break;
    case WASM_END:
        end_block(t);
        break;
    case WASM_BR:
    case WASM_BR_IF:
        translate_jump(t, w);
        break;
    case WASM_RETURN:
        translate_return(t);
        break;
    case WASM_CALL:
    case WASM_CALL_INDIRECT:
        translate_call(t, w);
        break;
    case WASM_DROP:
        release(t, pop(t, WASM_VOID));
        break;
    case WASM_LOCAL_GET:
    case WASM_LOCAL_SET:
    case WASM_LOCAL_TEE:
        translate_local(t, w);
        break;
    case WASM_MEMORY_SIZE:
        emit_and_push(t, (code_instruction){.op = CODE_MEMORY_SIZE}, WASM_I32);
        break;
    case WASM_MEMORY_GROW:
        emit_and_push(
            t, (code_instruction){.op = CODE_MEMORY_GROW, .a = release(t, pop_value(t, WASM_I32))},
            WASM_I32);
        break;
    case WASM_I32_CONST:
        push(t, (stack_entry){0, WASM_I32, 1, low});
        break;
    case WASM_I64_CONST:
        emit_and_push(t, (code_instruction){.op = CODE_CONSTANT, .x = low, .y = high}, WASM_I64);
        break;
    case WASM_I32_ADD:
    case WASM_I32_SUB:
        translate_addition(t, w.opcode == WASM_I32_SUB);
        break;
    default:
        if (w.opcode >= WASM_I32_LOAD && w.opcode <= WASM_I64_STORE32)
            translate_access(t, w);
        else if (w.opcode != WASM_I32_MUL || !translate_scaling(t))
            translate_numeric(t, w.opcode);
    }
}

static bool translate_function(translator *t, uint32_t index)
{
    const wasm_type *type = &t->file->types[t->file->functions[index].type];
    const uint32_t parameters = (uint32_t)type->parameters.size, entry = here(t);
    section body = t->file->functions[index].body;
    memcpy(t->local_types, type->parameters.data, parameters);
    if (!wasm_take_locals(&body, t->local_types + parameters, MAX_LOCALS - parameters, &t->locals))
        return false;
    t->locals += parameters;
    t->registers = FIRST_LOCAL + t->locals;
    t->height = t->depth = t->spare_count = 0;

    begin_block(t, WASM_BLOCK, type->result);
    while (t->depth > 0) {
        wasm_instruction next;
        if (!wasm_next(&body, &next))
            return false;
        translate_instruction(t, next);
        if (t->invalid || t->out_of_memory)
            return false;
    }
    for (uint32_t i = entry; i < here(t); i++) {
        code_instruction *next = instruction_at(t, i);
        if (next->d >= CALLEE_REGISTER)
            next->d = (uint16_t)(next->d - CALLEE_REGISTER + t->registers);
        if (next->op == CODE_CALL || next->op == CODE_CALL_INDIRECT)
            next->y = t->registers;
    }
    t->code->functions[index] = (code_function){entry, parameters, t->locals, t->registers};
    return body.size == 0;
}

snarkplug_status code_translate(module_code *code, const wasm_file *file, const char *name,
                                snarkplug_error *error)
{
    *code = (module_code){.native_library = library_is_known(file)};
    for (uint32_t i = 0; i < file->import_count; i++)
        if (library_import(file, i) == RUNTIME_IMPORTS)
            return FAIL(error, SNARKPLUG_BAD_INPUT,
                        "%s: not a module of circom 2.0 to 2.2: import %u is unknown", name, i);
    code->functions = calloc(file->function_count + 1, sizeof *code->functions);
    translator *t = code->functions ? calloc(1, sizeof *t) : NULL;
    if (!t)
        return FAIL_MEMORY(error);
    t->file = file;
    t->code = code;
    uint32_t index = file->import_count;
    while (index < file->function_count && translate_function(t, index))
        index++;
    const bool out_of_memory = t->out_of_memory;
    free(t);
    if (out_of_memory)
        return FAIL_MEMORY(error);
    if (index < file->function_count)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: damaged, or not a module of circom 2: function %u is not valid", name,
                    index);
    return SNARKPLUG_OK;
}

void code_free(module_code *code)
{
    free(code->instructions.items);
    free(code->functions);
}
