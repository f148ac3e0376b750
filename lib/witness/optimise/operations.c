/* circom's operators on the program's values: each in a word where the ranges of its operands allow
 * that, and in the field otherwise. */
#include "lib/witness/optimise/program.h"

/* Truth tables of a and b, as TAPE_LOGIC reads them. */
enum { LOGIC_AND = 0x88, LOGIC_OR = 0xee, LOGIC_XOR = 0x66, LOGIC_NOT = 0x55 };

/* A power with a longer exponent stays one operation. */
enum { MAX_UNROLLED_EXPONENT_BITS = 16 };

static uint32_t negation(circuit_program *p, uint32_t bit)
{
    return program_operator(p, OPERATOR_NOT, bit, VALUE_ZERO);
}

static uint32_t is_zero(circuit_program *p, uint32_t value)
{
    return program_operator(p, OPERATOR_EQ, value, VALUE_ZERO);
}

static uint32_t truth(circuit_program *p, uint32_t value)
{
    return is_bit(p, value) ? value : program_operator(p, OPERATOR_NE, value, VALUE_ZERO);
}

static uint32_t scaled(circuit_program *p, uint32_t value, const plain_number *factor)
{
    sum_add(p, value, factor);
    return sum_finish(p);
}

static uint32_t negative(circuit_program *p, uint32_t value)
{
    const plain_number minus_one = plain_from_signed(&p->fr->prime, -1);
    return scaled(p, value, &minus_one);
}

static uint32_t on_wides(circuit_program *p, tape_op op, uint32_t a, uint32_t b, unsigned x)
{
    const uint32_t first = program_widen(p, a), second = program_widen(p, b);
    return op < TAPE_INPUT ? program_add_bit(p, op, first, second, x)
                           : program_add_wide(p, op, first, second, x);
}

/* Any operator in the field, whose result is known to be below 2^bits. */
static uint32_t in_field(circuit_program *p, circom_operator op, uint32_t a, uint32_t b,
                         unsigned bits)
{
    const uint32_t result = on_wides(p, TAPE_WIDE_OPERATOR, a, b, op);
    return bits <= SMALL_BITS ? program_slice(p, result, 0, bits) : result;
}

/* The k for which the value is the constant 2^k - `less`, or -1. */
static int exponent_of(const circuit_program *p, uint32_t value, uint64_t less)
{
    plain_number c;
    if (!value_is_constant(p, value, &c))
        return -1;
    limbs_add(SCALAR_LIMBS, false, c.limbs, (const uint64_t[SCALAR_LIMBS]){less});
    const unsigned length = plain_bit_length(&c);
    const plain_number power = plain_power_of_two(length ? length - 1 : 0);
    return plain_equal(&c, &power) ? (int)length - 1 : -1;
}

/* ---- Comparisons ------------------------------------------------------------------------- */

uint32_t program_fits(circuit_program *p, uint32_t value, unsigned bits)
{
    if (value_bits(p, value) <= bits)
        return VALUE_ONE;
    if (is_natural_word(p, value))
        return program_operator(p, OPERATOR_LT, value, program_word(p, INT64_C(1) << bits));
    return program_add_bit(p, TAPE_WIDE_FITS, program_widen(p, value), VALUE_ZERO, bits);
}

/* Whether `part` is the low bits of `whole`, as in the sum that ends a range check. */
static bool is_low_part(const circuit_program *p, uint32_t part, uint32_t whole, unsigned *bits)
{
    bit_slice low, outer = {whole, 0, 0};
    if (!value_as_slice(p, part, &low))
        return false;
    *bits = low.width;
    if (value_as_slice(p, whole, &outer))
        return low.root == outer.root && low.shift == outer.shift && low.width <= outer.width;
    return value_unwidened(p, low.root) == whole && low.shift == 0;
}

static uint32_t equality(circuit_program *p, uint32_t a, uint32_t b)
{
    unsigned bits;
    if (a == b)
        return VALUE_ONE;
    if (is_low_part(p, a, b, &bits))
        return program_fits(p, b, bits);
    if (is_low_part(p, b, a, &bits))
        return program_fits(p, a, bits);
    const uint32_t later = a > b ? a : b, earlier = a > b ? b : a;
    if (is_wide(p, a) || is_wide(p, b))
        return on_wides(p, TAPE_WIDE_EQUAL, later, earlier, 0);
    const program_value u = value_at(p, a), v = value_at(p, b);
    if (u.high < v.low || v.high < u.low)
        return VALUE_ZERO;
    return program_add_bit(p, TAPE_EQUAL, later, earlier, 0);
}

static uint32_t less(circuit_program *p, uint32_t a, uint32_t b)
{
    if (a == b)
        return VALUE_ZERO;
    if (is_wide(p, a) || is_wide(p, b))
        return on_wides(p, TAPE_WIDE_LESS, a, b, 0);
    const program_value u = value_at(p, a), v = value_at(p, b);
    if (u.high < v.low || u.low >= v.high)
        return u.high < v.low ? VALUE_ONE : VALUE_ZERO;
    return program_add_bit(p, TAPE_LESS, a, b, 0);
}

/* ---- Products ---------------------------------------------------------------------------- */

/* Whether `bit` is the test that `value` is zero. */
static bool tests_zero(const circuit_program *p, uint32_t bit, uint32_t value)
{
    const program_value test = value_at(p, bit);
    plain_number other;
    return (test.op == TAPE_EQUAL || test.op == TAPE_WIDE_EQUAL) && test.a == value &&
           value_is_constant(p, test.b, &other) && plain_is_zero(&other);
}

/* The x of 1 / x, or NO_VALUE. */
static uint32_t inverted_value(const circuit_program *p, uint32_t value)
{
    const program_value v = value_at(p, value);
    return v.op == TAPE_INVERT ? value_unwidened(p, v.a) : NO_VALUE;
}

/* The identities that reduce IsZero to a comparison: x (1 / x) = (x != 0) and x (x == 0) = 0. Its
 * inverse is then needed only as a wire. */
static uint32_t simpler_product(circuit_program *p, uint32_t a, uint32_t b)
{
    plain_number factor;
    if (value_is_constant(p, b, &factor))
        return scaled(p, a, &factor);
    if (tests_zero(p, b, a))
        return VALUE_ZERO;
    const uint32_t x = inverted_value(p, b);
    if (x == a)
        return truth(p, x);
    if (x != NO_VALUE && is_wide(p, x) == is_wide(p, a) && negative(p, x) == a)
        return negative(p, truth(p, x));
    return NO_VALUE;
}

static uint32_t product(circuit_program *p, uint32_t a, uint32_t b)
{
    uint32_t simpler = simpler_product(p, a, b);
    if (simpler != NO_VALUE || (simpler = simpler_product(p, b, a)) != NO_VALUE)
        return simpler;
    const uint32_t first = a < b ? a : b, second = a < b ? b : a;
    if (!is_wide(p, a) && !is_wide(p, b)) {
        const program_value u = value_at(p, a), v = value_at(p, b);
        const __int128 corners[] = {(__int128)u.low * v.low, (__int128)u.low * v.high,
                                    (__int128)u.high * v.low, (__int128)u.high * v.high};
        __int128 low = corners[0], high = corners[0];
        for (unsigned i = 1; i < 4; i++) {
            low = corners[i] < low ? corners[i] : low;
            high = corners[i] > high ? corners[i] : high;
        }
        if (is_small(low) && is_small(high))
            return program_add(p, (program_value){.op = TAPE_MULTIPLY_ADD,
                                                  .a = first,
                                                  .b = second,
                                                  .low = (int64_t)low,
                                                  .high = (int64_t)high});
    }
    if (is_bit(p, a) || is_bit(p, b))
        return is_bit(p, a) ? program_select(p, a, b, VALUE_ZERO)
                            : program_select(p, b, a, VALUE_ZERO);
    return on_wides(p, TAPE_WIDE_MULTIPLY, first, second, 0);
}

static uint32_t inverse(circuit_program *p, uint32_t value)
{
    plain_number c;
    if (value_is_constant(p, value, &c))
        return program_operator(p, OPERATOR_DIV, VALUE_ONE, value);
    if (is_bit(p, value))
        return value;
    return program_add_wide(p, TAPE_INVERT, program_widen(p, value), VALUE_ZERO, 0);
}

static uint32_t power(circuit_program *p, uint32_t a, uint32_t b)
{
    plain_number exponent;
    if (!value_is_constant(p, b, &exponent) ||
        plain_bit_length(&exponent) > MAX_UNROLLED_EXPONENT_BITS)
        return in_field(p, OPERATOR_POW, a, b, p->fr->prime.bits);
    uint32_t result = VALUE_ONE;
    for (unsigned bit = plain_bit_length(&exponent); bit-- > 0;) {
        result = program_operator(p, OPERATOR_MUL, result, result);
        if (limbs_bit(exponent.limbs, bit))
            result = program_operator(p, OPERATOR_MUL, result, a);
    }
    return result;
}

/* ---- Integer operators ------------------------------------------------------------------- */

static unsigned least(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

/* A quotient, a remainder or a shift to the right, whose result is below 2^bits. */
static uint32_t reduction(circuit_program *p, circom_operator op, uint32_t a, uint32_t b,
                          unsigned bits)
{
    if (!is_natural_word(p, a) || !is_natural_word(p, b))
        return in_field(p, op, a, b, bits);
    const int64_t high = (INT64_C(1) << bits) - 1;
    return program_add(
        p, (program_value){.op = TAPE_OPERATOR, .x = (uint8_t)op, .a = a, .b = b, .high = high});
}

static uint32_t division(circuit_program *p, circom_operator op, uint32_t a, uint32_t b)
{
    const int k = exponent_of(p, b, 0);
    const unsigned bits = value_bits(p, a);
    if (op == OPERATOR_QUOTIENT)
        return k >= 0 ? program_slice(p, a, (unsigned)k, bits) : reduction(p, op, a, b, bits);
    return k >= 0 ? program_slice(p, a, 0, (unsigned)k)
                  : reduction(p, op, a, b, least(bits, value_bits(p, b)));
}

static uint32_t shift(circuit_program *p, circom_operator op, uint32_t a, uint32_t b)
{
    const unsigned field_bits = p->fr->prime.bits, bits = value_bits(p, a);
    const program_value count = value_at(p, b);
    if (count.op == PROGRAM_WORD && count.low >= 0 && count.low < field_bits) {
        const unsigned k = (unsigned)count.low;
        const plain_number weight = plain_power_of_two(k);
        if (op == OPERATOR_SHR)
            return program_slice(p, a, k, bits);
        if (bits + k < field_bits)
            return scaled(p, a, &weight);
    }
    if (op == OPERATOR_SHR && is_natural_word(p, b))
        return reduction(p, op, a, b, bits);
    return in_field(p, op, a, b, field_bits);
}

static uint32_t bitwise(circuit_program *p, circom_operator op, uint32_t a, uint32_t b)
{
    const bool is_and = op == OPERATOR_BIT_AND;
    const int a_ones = exponent_of(p, a, 1), b_ones = exponent_of(p, b, 1);
    if (is_and && (a_ones >= 0 || b_ones >= 0))
        return b_ones >= 0 ? program_slice(p, a, 0, (unsigned)b_ones)
                           : program_slice(p, b, 0, (unsigned)a_ones);
    if (a == VALUE_ZERO || b == VALUE_ZERO)
        return a == VALUE_ZERO ? b : a;
    if (is_natural_word(p, a) && is_natural_word(p, b))
        return program_logic(p,
                             is_and                  ? LOGIC_AND
                             : op == OPERATOR_BIT_OR ? LOGIC_OR
                                                     : LOGIC_XOR,
                             a, b);
    const unsigned a_bits = value_bits(p, a), b_bits = value_bits(p, b);
    const unsigned fewer = least(a_bits, b_bits);
    return in_field(p, op, a, b, is_and ? fewer : a_bits + b_bits - fewer);
}

/* ---- Any operator ------------------------------------------------------------------------ */

static uint32_t by_kind(circuit_program *p, circom_operator op, uint32_t a, uint32_t b)
{
    switch (op) {
    case OPERATOR_MUL:
        return product(p, a, b);
    case OPERATOR_DIV:
        return program_operator(p, OPERATOR_MUL, a, inverse(p, b));
    case OPERATOR_POW:
        return power(p, a, b);
    case OPERATOR_QUOTIENT:
    case OPERATOR_REMAINDER:
        return division(p, op, a, b);
    case OPERATOR_SHL:
    case OPERATOR_SHR:
        return shift(p, op, a, b);
    case OPERATOR_BIT_AND:
    case OPERATOR_BIT_OR:
    case OPERATOR_BIT_XOR:
        return bitwise(p, op, a, b);
    case OPERATOR_EQ:
        return equality(p, a, b);
    case OPERATOR_NE:
        return negation(p, equality(p, a, b));
    case OPERATOR_LT:
        return less(p, a, b);
    case OPERATOR_GT:
        return less(p, b, a);
    case OPERATOR_LE:
        return negation(p, less(p, b, a));
    case OPERATOR_GE:
        return negation(p, less(p, a, b));
    case OPERATOR_NOT:
        return is_zero(p, a);
    default:
        /* Sums come through sum_add, and two bits always have a table. */
        return in_field(p, op, a, b, p->fr->prime.bits);
    }
}

uint32_t program_operator(circuit_program *p, circom_operator op, uint32_t a, uint32_t b)
{
    if (op == OPERATOR_AND || op == OPERATOR_OR) {
        a = truth(p, a);
        b = truth(p, b);
    }
    plain_number x, y;
    if (value_is_constant(p, a, &x) && value_is_constant(p, b, &y)) {
        const plain_number folded = operator_apply(p->fr, op, &x, &y);
        return program_constant(p, &folded);
    }
    bit_table table;
    int64_t cases[2][TABLE_CASES];
    bool tabulated = table_start(p, (const uint32_t[]){a, b}, 2, 0, &table, cases);
    for (unsigned k = 0; tabulated && k < TABLE_CASES; k++)
        tabulated = operator_apply_small(op, cases[0][k], cases[1][k], &table.cases[k]);
    uint32_t result = tabulated ? table_to_value(p, &table) : NO_VALUE;
    if (result != NO_VALUE)
        return result;
    result = by_kind(p, op, a, b);
    if (tabulated)
        table_attach(p, result, &table);
    return result;
}

uint32_t program_select(circuit_program *p, uint32_t condition, uint32_t a, uint32_t b)
{
    condition = truth(p, condition);
    if (a == b || condition == VALUE_ONE || condition == VALUE_ZERO)
        return condition == VALUE_ZERO ? b : a;
    const program_value test = value_at(p, condition);
    if (test.op == TAPE_BIT_LOGIC && test.z == LOGIC_NOT)
        return program_select(p, test.a, b, a);

    /* 1 / x is 0 for x = 0 already. */
    const uint32_t x = inverted_value(p, a == VALUE_ZERO ? b : b == VALUE_ZERO ? a : VALUE_ZERO);
    if (x != NO_VALUE && condition == (a == VALUE_ZERO ? is_zero(p, x) : truth(p, x)))
        return a == VALUE_ZERO ? b : a;

    bit_table table;
    int64_t cases[3][TABLE_CASES];
    const bool tabulated = table_start(p, (const uint32_t[]){condition, a, b}, 3, 0, &table, cases);
    for (unsigned k = 0; tabulated && k < TABLE_CASES; k++)
        table.cases[k] = cases[cases[0][k] ? 1 : 2][k];
    uint32_t result = tabulated ? table_to_value(p, &table) : NO_VALUE;
    if (result != NO_VALUE)
        return result;

    const bool wide = is_wide(p, a) || is_wide(p, b);
    program_value select = {.op = wide ? TAPE_WIDE_SELECT : TAPE_SELECT, .a = condition};
    select.b = wide ? program_widen(p, a) : a;
    select.c = wide ? program_widen(p, b) : b;
    const program_value u = value_at(p, select.b), v = value_at(p, select.c);
    select.low = u.low < v.low ? u.low : v.low;
    select.high = u.high > v.high ? u.high : v.high;
    result = program_add(p, select);
    if (tabulated)
        table_attach(p, result, &table);
    return result;
}

void program_check(circuit_program *p, uint32_t condition)
{
    condition = truth(p, condition);
    if (condition == VALUE_ONE)
        return;
    const uint64_t place = bit_place(p, condition);
    program_add_bit(p, TAPE_CHECK, (uint32_t)(place / 64), VALUE_ZERO, (unsigned)(place % 64));

    /* What has passed a range check equals its low bits. */
    const program_value test = value_at(p, condition);
    const int bits = test.op == TAPE_WIDE_FITS ? test.x
                     : test.op == TAPE_LESS && is_natural_word(p, test.a)
                         ? exponent_of(p, test.b, 0)
                         : -1;
    if (bits < 1 || bits > SMALL_BITS)
        return;
    const uint32_t checked = value_unwidened(p, test.a);
    const uint32_t narrowed = program_slice(p, checked, 0, (unsigned)bits);
    if (!is_wide(p, narrowed) &&
        (is_wide(p, checked) || value_bits(p, narrowed) < value_bits(p, checked)))
        p->values.items[checked].narrowed = narrowed;
}
