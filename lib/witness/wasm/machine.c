/* The interpreter's loop. Every access to the module's memory is checked against its size. */
#include "lib/witness/wasm/machine.h"

/* ---- Field elements ---------------------------------------------------------------------- */

plain_number element_read(const arith_field *fr, const field_element *element)
{
    if (!(element->flags & ELEMENT_LONG))
        return plain_from_signed(&fr->prime, element->small);
    plain_number value;
    memcpy(&value, (const uint8_t *)element + offsetof(field_element, limbs), sizeof value);
    if (element->flags & ELEMENT_MONTGOMERY)
        field_to_plain(fr, value.limbs, value.limbs);
    /* Only a damaged module has any other number that is not below r. */
    else if (!limbs_below(SCALAR_LIMBS, value.limbs, fr->prime.modulus) && !is_symbol(&value))
        return (plain_number){{0}};
    return value;
}

static void element_write_long(field_element *element, const plain_number *value)
{
    element->flags = ELEMENT_LONG;
    memcpy((uint8_t *)element + offsetof(field_element, limbs), value, sizeof *value);
}

ARITH_INLINE void element_write_small(const arith_field *fr, field_element *element, int64_t value)
{
    if (value == (int32_t)value) {
        /* One store, which the copy that usually follows can load at once. */
        const uint64_t head = (uint32_t)value;
        memcpy(element, &head, sizeof head);
    } else {
        const plain_number plain = plain_from_signed(&fr->prime, value);
        element_write_long(element, &plain);
    }
}

void element_write(const arith_field *fr, field_element *element, const plain_number *value)
{
    int64_t small;
    if (plain_to_small(&fr->prime, value, &small))
        element_write_small(fr, element, small);
    else
        element_write_long(element, value);
}

typedef enum { APPLIED, OPERAND_IS_SYMBOL, DIVISOR_IS_ZERO } operator_outcome;

/* An inversion or a long power takes microseconds. It counts as this many steps, so that a loop of
 * them still comes to a poll about every millisecond. */
enum { COSTLY_STEPS = 64, CHEAP_EXPONENT_BITS = 8 };

static operator_outcome apply_long(wasm_machine *m, circom_operator op, field_element *result,
                                   const field_element *a, const field_element *b)
{
    const plain_number x = element_read(m->fr, a), y = element_read(m->fr, b);
    if (is_symbol(&x) || is_symbol(&y))
        return OPERAND_IS_SYMBOL;
    if (operator_traps_on_zero(op) && plain_is_zero(&y))
        return DIVISOR_IS_ZERO;
    if (op == OPERATOR_DIV || (op == OPERATOR_POW && plain_bit_length(&y) > CHEAP_EXPONENT_BITS))
        m->steps_to_poll = m->steps_to_poll > COSTLY_STEPS ? m->steps_to_poll - COSTLY_STEPS : 1;
    const plain_number value = operator_apply(m->fr, op, &x, &y);
    element_write(m->fr, result, &value);
    return APPLIED;
}

ARITH_INLINE operator_outcome apply(wasm_machine *m, circom_operator op, field_element *result,
                                    const field_element *a, const field_element *b)
{
    int64_t small;
    if (((a->flags | b->flags) & ELEMENT_LONG) ||
        !operator_apply_small(op, a->small, b->small, &small))
        return apply_long(m, op, result, a, b);
    element_write_small(m->fr, result, small);
    return APPLIED;
}

/* The signed value's low 32 bits or, for `truth`, whether it is not zero. False for a symbol. */
ARITH_INLINE bool element_to_int(const arith_field *fr, const field_element *a, bool truth,
                                 uint64_t *value)
{
    if (!(a->flags & ELEMENT_LONG)) {
        *value = truth ? a->small != 0 : (uint32_t)a->small;
        return true;
    }
    const plain_number x = element_read(fr, a);
    if (is_symbol(&x))
        return false;
    const uint64_t wrap = plain_is_negative(&fr->prime, &x) ? fr->prime.modulus[0] : 0;
    *value = truth ? !plain_is_zero(&x) : (uint32_t)(x.limbs[0] - wrap);
    return true;
}

/* ---- Integers ---------------------------------------------------------------------------- */

/* WebAssembly's numeric operations. A register holds an i32 without its sign. False for a trap. */
static bool integer_apply(uint32_t opcode, uint64_t a, uint64_t b, uint64_t *result)
{
    if (opcode >= WASM_I32_WRAP_I64) {
        *result = opcode == WASM_I64_EXTEND_I32_S ? (uint64_t)(int64_t)(int32_t)a : (uint32_t)a;
        return true;
    }
    const bool compares = opcode < WASM_I32_ADD;
    const bool wide = opcode >= (compares ? WASM_I64_EQ : WASM_I64_ADD);
    const int64_t x = wide ? (int64_t)a : (int32_t)a, y = wide ? (int64_t)b : (int32_t)b;
    if (compares) {
        const bool results[] = {a == b,  a != b, (x < y), (a < b), (x > y),
                                (a > b), x <= y, a <= b,  x >= y,  a >= b};
        *result = results[opcode - (wide ? WASM_I64_EQ : WASM_I32_EQ)];
        return true;
    }
    enum { ADD, SUB, MUL, DIV_S, DIV_U, REM_S, REM_U, AND, OR, XOR, SHL, SHR_S, SHR_U };
    const uint32_t op = opcode - (wide ? WASM_I64_ADD : WASM_I32_ADD);
    const unsigned count = (unsigned)b & (wide ? 63U : 31U);
    if (op >= DIV_S && op <= REM_U && y == 0)
        return false;
    if (op == DIV_S && y == -1 && x == (wide ? INT64_MIN : INT32_MIN))
        return false;
    uint64_t r;
    /* clang-format off */
    switch (op) {
    case ADD: r = a + b; break;
    case SUB: r = a - b; break;
    case MUL: r = a * b; break;
    case DIV_S: r = (uint64_t)(x / y); break;
    case DIV_U: r = a / b; break;
    case REM_S: r = y == -1 ? 0 : (uint64_t)(x % y); break;
    case REM_U: r = a % b; break;
    case AND: r = a & b; break;
    case OR: r = a | b; break;
    case XOR: r = a ^ b; break;
    case SHL: r = a << count; break;
    case SHR_S: r = (uint64_t)(x >> count); break;
    default: r = a >> count;
    }
    /* clang-format on */
    *result = wide ? r : (uint32_t)r;
    return true;
}

static uint64_t load_integer(const uint8_t *from, unsigned bytes, unsigned extend_to_bits)
{
    uint64_t value = 0;
    memcpy(&value, from, bytes);
    if (extend_to_bits == 0)
        return value;
    const unsigned unused = 64 - 8 * bytes;
    value = (uint64_t)((int64_t)(value << unused) >> unused);
    return extend_to_bits == 32 ? (uint32_t)value : value;
}

/* ---- Calls ------------------------------------------------------------------------------- */

/* The arguments are in the registers already. */
static const code_instruction *enter(wasm_machine *m, const code_instruction *call,
                                     uint32_t function, uint64_t *registers)
{
    const code_function *f = &m->module->code.functions[function];
    m->frames[m->depth++] = (call_frame){call, registers, function};
    registers[0] = 0;
    memset(registers + FIRST_LOCAL + f->parameters, 0,
           (f->locals - f->parameters) * sizeof *registers);
    return m->module->code.instructions.items + f->entry;
}

void machine_begin(wasm_machine *m, uint32_t function, const uint32_t arguments[3])
{
    for (unsigned i = 0; i < 3; i++)
        m->registers[FIRST_LOCAL + i] = arguments[i];
    m->depth = 0;
    m->pc = enter(m, NULL, function, m->registers);
}

void machine_return(wasm_machine *m, uint64_t value)
{
    const code_instruction *call = m->frames[--m->depth].call;
    m->pc = call ? call + 1 : NULL;
    if (call)
        m->frames[m->depth - 1].registers[call->d] = value;
    else
        m->result = value;
}

static uint32_t table_entry(const wasm_file *file, uint64_t index, uint32_t type)
{
    const uint32_t function = index < file->table_size ? file->table[index] : WASM_NO_FUNCTION;
    if (function == WASM_NO_FUNCTION)
        return function;
    const wasm_type *wanted = &file->types[type],
                    *found = &file->types[file->functions[function].type];
    const bool alike =
        wanted->result == found->result && wanted->parameters.size == found->parameters.size &&
        memcmp(wanted->parameters.data, found->parameters.data, wanted->parameters.size) == 0;
    return alike ? function : WASM_NO_FUNCTION;
}

/* ---- The loop ---------------------------------------------------------------------------- */

#define ELEMENT(name, base, offset)                                                                \
    const uint64_t name##_address = (uint32_t)(r[base] + (offset));                                \
    if (name##_address + sizeof(field_element) > memory_bytes)                                     \
        goto outside_memory;                                                                       \
    field_element *const name = (field_element *)(memory + name##_address)

#define BEFORE_WRITE(address, bytes)                                                               \
    if (tracing && m->before_write)                                                                \
    m->before_write(m, (uint32_t)(address), bytes)

/* The frequent operators have a case each, in which `op` is a constant. */
#define OPERATE(op)                                                                                \
    {                                                                                              \
        ELEMENT(result, i->d, i->x);                                                               \
        ELEMENT(a, i->a, i->y);                                                                    \
        ELEMENT(b, operator_is_unary(op) ? i->a : i->b, operator_is_unary(op) ? i->y : i->z);      \
        BEFORE_WRITE(result_address, sizeof *result);                                              \
        const operator_outcome outcome = apply(m, op, result, a, b);                               \
        if (outcome == APPLIED)                                                                    \
            continue;                                                                              \
        if (outcome == OPERAND_IS_SYMBOL)                                                          \
            goto met_symbol;                                                                       \
        return runtime_trap(m, TRAP_DIVISION);                                                     \
    }

/* Only jumps and calls poll, since nothing else can make a run longer than the code. */
#define STEP()                                                                                     \
    if (--m->steps_to_poll == 0 && !runtime_poll(m))                                               \
    return MACHINE_FAILED

static inline __attribute__((always_inline)) machine_event run(wasm_machine *m, bool tracing)
{
    const code_instruction *const code = m->module->code.instructions.items;
    const code_instruction *next = m->pc, *i;
    uint64_t *r = m->frames[m->depth - 1].registers;
    uint8_t *memory = m->memory;
    uint64_t memory_bytes = m->memory_bytes;
    for (;;) {
        i = next++;
        if (tracing && i == m->join && m->depth == m->watched_depth) {
            m->pc = i;
            return MACHINE_AT_JOIN;
        }
        switch (i->op) {
        case OPERATOR_ADD:
            OPERATE(OPERATOR_ADD)
        case OPERATOR_SUB:
            OPERATE(OPERATOR_SUB)
        case OPERATOR_MUL:
            OPERATE(OPERATOR_MUL)
        case OPERATOR_LT:
            OPERATE(OPERATOR_LT)
        case OPERATOR_EQ:
            OPERATE(OPERATOR_EQ)
        default:
            OPERATE((circom_operator)i->op)
        case CODE_COPY: {
            ELEMENT(to, i->d, i->x);
            ELEMENT(from, i->a, i->y);
            BEFORE_WRITE(to_address, sizeof *to);
            uint64_t head, limbs[SCALAR_LIMBS];
            memcpy(&head, from, sizeof head);
            memcpy(limbs, (uint8_t *)from + sizeof head, sizeof limbs);
            memcpy(to, &head, sizeof head);
            memcpy((uint8_t *)to + sizeof head, limbs, sizeof limbs);
            continue;
        }
        case CODE_MAKE_LONG: {
            ELEMENT(a, i->a, i->y);
            const plain_number value = element_read(m->fr, a);
            element_write_long(a, &value);
            continue;
        }
        case CODE_TO_INT:
        case CODE_IS_TRUE: {
            ELEMENT(a, i->a, i->y);
            if (!element_to_int(m->fr, a, i->op == CODE_IS_TRUE, &r[i->d]))
                goto met_symbol;
            continue;
        }
        case CODE_BRANCH_ON_ELEMENT: {
            ELEMENT(a, i->a, i->y);
            uint64_t truth;
            STEP();
            if (!element_to_int(m->fr, a, true, &truth))
                goto met_symbol;
            if (truth == i->b)
                next = code + i->x;
            continue;
        }
        case CODE_BRANCH:
            if ((r[i->a] != 0) != i->b)
                continue;
            /* fall through */
        case CODE_JUMP:
            STEP();
            next = code + i->x;
            continue;
        case CODE_AFFINE:
            r[i->d] = (uint32_t)(r[i->a] * i->x + r[i->b] + i->y);
            continue;
        case CODE_MOVE:
            r[i->d] = r[i->a];
            continue;
        case CODE_CONSTANT:
            r[i->d] = i->x | (uint64_t)i->y << 32;
            continue;
        case CODE_IS_ZERO:
            r[i->d] = r[i->a] == 0;
            continue;
        case CODE_INTEGER:
            if (!integer_apply(i->x, r[i->a], r[i->b], &r[i->d]))
                return runtime_trap(m, TRAP_DIVISION);
            continue;
        case CODE_LOAD32:
        case CODE_LOAD: {
            const uint64_t address = (uint64_t)(uint32_t)(r[i->a] + i->y) + i->x;
            if (address + i->b > memory_bytes)
                goto outside_memory;
            r[i->d] = i->op == CODE_LOAD32 ? load_u32(memory + address)
                                           : load_integer(memory + address, i->b, i->z);
            continue;
        }
        case CODE_STORE: {
            const uint64_t address = (uint64_t)(uint32_t)(r[i->a] + i->y) + i->x;
            if (address + i->z > memory_bytes)
                goto outside_memory;
            BEFORE_WRITE(address, i->z);
            if (i->z == sizeof(uint32_t))
                memcpy(memory + address, &r[i->b], sizeof(uint32_t));
            else
                memcpy(memory + address, &r[i->b], i->z);
            continue;
        }
        case CODE_MEMORY_SIZE:
            r[i->d] = memory_bytes / WASM_PAGE_BYTES;
            continue;
        case CODE_MEMORY_GROW:
            if (!runtime_grow(m, (uint32_t)r[i->a]))
                return MACHINE_FAILED;
            r[i->d] = memory_bytes / WASM_PAGE_BYTES;
            memory = m->memory;
            memory_bytes = m->memory_bytes;
            continue;
        case CODE_CALL:
        case CODE_CALL_INDIRECT: {
            const uint32_t callee =
                i->op == CODE_CALL ? i->x : table_entry(&m->module->file, r[i->a], i->x);
            if (callee == WASM_NO_FUNCTION)
                goto outside_memory;
            STEP();
            r += i->y;
            if (m->depth == MAX_CALL_DEPTH || r - m->registers > MAX_STACK_REGISTERS)
                return runtime_fail(m, SNARKPLUG_BAD_INPUT,
                                    "the circuit's recursion passes the limit of 20000 calls");
            next = enter(m, i, callee, r);
            continue;
        }
        case CODE_IMPORT:
            if (!runtime_call(m, i->x, (uint32_t)r[i->a]))
                return MACHINE_FAILED;
            continue;
        case CODE_RETURN:
            if (tracing && m->depth == m->watched_depth) {
                m->pc = i;
                return MACHINE_AT_RETURN;
            }
            machine_return(m, r[i->a]);
            if (m->depth == 0)
                return MACHINE_FINISHED;
            next = m->pc;
            r = m->frames[m->depth - 1].registers;
            continue;
        case CODE_TRAP:
            return runtime_trap(m, TRAP_UNREACHABLE);
        }
    }
met_symbol:
    m->pc = i;
    if (tracing)
        return MACHINE_MET_SYMBOL;
    /* Otherwise it was no element that the module read. */
outside_memory:
    return runtime_trap(m, TRAP_BOUNDS);
}

machine_event machine_resume(wasm_machine *m)
{
    if (m->depth == 0)
        return MACHINE_FINISHED;
    return m->tracing ? run(m, true) : run(m, false);
}
