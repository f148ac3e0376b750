/* The table of the extension "word_ntt". It checks the arguments and calls the backend. */
#include "plugin/common/word_ntt.h"

#include "plugin/common/arithmetic.h"
#include "plugin/common/checks.h"

static splug_status check_modulus(const splug_word_plan_args *args, uint32_t log2_order,
                                  splug_error *error)
{
    const uint64_t p = args->modulus;
    const size_t bits = 8 * element_bytes(args->type);
    if (bits < 64 && p >> bits)
        return FAIL_FIELD(error, "modulus", "the modulus %" PRIu64 " does not fit %zu bits", p,
                          bits);
    if (p < 3 || !word_is_prime(p))
        return FAIL_FIELD(error, "modulus", "the modulus %" PRIu64 " is %s", p,
                          p < 3 ? "not an odd prime" : "composite");
    const int two_adicity = __builtin_ctzll(p - 1);
    if ((int)log2_order > two_adicity)
        return FAIL_FIELD(error, "modulus",
                          "the modulus %" PRIu64 " has no root of order 2^%" PRIu32
                          ", only up to 2^%d",
                          p, log2_order, two_adicity);
    return SPLUG_OK;
}

/* g^((p - 1) / 2^log2_order) for the least non-residue g. By Euler's criterion, g is a non-residue
 * where g^((p - 1) / 2) is not 1. */
static uint64_t default_root(uint64_t p, uint32_t log2_order)
{
    uint64_t non_residue = 2;
    while (word_power(non_residue, p / 2, p) == 1)
        non_residue++;
    return word_power(non_residue, (p - 1) >> log2_order, p);
}

/* A root has order 2^k, for k > 0, exactly where root^(2^(k - 1)) = -1. */
static bool has_order(uint64_t root, uint32_t log2_order, uint64_t p)
{
    if (log2_order == 0)
        return root == 1;
    return root < p && word_power(root, UINT64_C(1) << (log2_order - 1), p) == p - 1;
}

static splug_status make_head(splug_context *context, const splug_word_plan_args *given,
                              splug_word_plan *head, splug_error *error)
{
    splug_word_plan_args args;
    TRY(widen(&args, sizeof args, given, "args", error));
    TRY(check_enum(args.type, SPLUG_WORDS_16, SPLUG_WORDS_64, "type", SPLUG_NO_INDEX, error));
    TRY(check_enum(args.wrap, SPLUG_CYCLIC, SPLUG_NEGACYCLIC, "wrap", SPLUG_NO_INDEX, error));
    TRY(check_enum(args.order, SPLUG_NATURAL, SPLUG_BIT_REVERSED, "order", SPLUG_NO_INDEX, error));
    TRY(check_log2_size(args.log2_size, SPLUG_NO_INDEX, error));
    const uint32_t log2_order = args.log2_size + (args.wrap == SPLUG_NEGACYCLIC);
    TRY(check_modulus(&args, log2_order, error));
    const uint64_t p = args.modulus, root = args.root ? args.root : default_root(p, log2_order);
    if (!has_order(root, log2_order, p))
        return FAIL_FIELD(error, "root",
                          "%" PRIu64 " is no root of order 2^%" PRIu32 " modulo %" PRIu64, root,
                          log2_order, p);
    /* 1 / root = root^(p - 2) by Fermat's little theorem, and 1 / n = -(p - 1) / n as n divides p -
     * 1. */
    *head = (splug_word_plan){.context = context,
                              .modulus = p,
                              .root = root,
                              .inverse_root = word_power(root, p - 2, p),
                              .inverse_size = p - ((p - 1) >> args.log2_size),
                              .type = args.type,
                              .log2_size = args.log2_size,
                              .wrap = args.wrap,
                              .order = args.order};
    return SPLUG_OK;
}

static splug_status plan_describe(const splug_word_plan_args *given, splug_word_plan_info *info,
                                  splug_error *error)
{
    ENSURE_ERROR(error);
    splug_word_plan head;
    TRY(make_head(NULL, given, &head, error));
    TRY(check_size(info, "info", error));
    const splug_word_plan_info full = {sizeof full, head.root, head.inverse_size,
                                       backend_word_plan_bytes(&head)};
    fill_result(info, &full, sizeof full);
    return SPLUG_OK;
}

static splug_status plan_create(splug_context *context, const splug_word_plan_args *given,
                                splug_word_plan **plan, splug_error *error)
{
    ENSURE_ERROR(error);
    TRY(check_pointer(plan, "plan", SPLUG_NO_INDEX, error));
    *plan = NULL;
    TRY(check_context(context, error));
    splug_word_plan head, *made;
    TRY(make_head(context, given, &head, error));
    TRY(backend_word_plan_create(&head, &made, error));
    *plan = made;
    return SPLUG_OK;
}

static void plan_free(splug_word_plan *plan)
{
    if (plan && context_is_ours(plan->context))
        backend_word_plan_free(plan);
}

static splug_status check_plan(const splug_lane *lane, const splug_word_plan *plan,
                               splug_error *error)
{
    TRY(check_pointer(plan, "plan", SPLUG_NO_INDEX, error));
    if (plan->context != lane->context)
        return FAIL_FIELD(error, "plan", "plan belongs to another context");
    return SPLUG_OK;
}

static splug_status check_words(const splug_lane *lane, vector_range range,
                                const splug_word_plan *plan, splug_error *error)
{
    TRY(check_range(lane, range, SPLUG_NO_INDEX, error));
    if (range.vector->type != plan->type)
        return FAIL_FIELD(error, range.name, "%s is not of the plan's type", range.name);
    return SPLUG_OK;
}

static splug_status transform(splug_lane *lane, const splug_word_transform_args *given,
                              splug_error *error)
{
    ENSURE_ERROR(error);
    splug_word_transform_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    TRY(check_flags(args.flags, 0, SPLUG_NO_INDEX, error));
    TRY(check_enum(args.direction, SPLUG_FORWARD, SPLUG_INVERSE, "direction", SPLUG_NO_INDEX,
                   error));
    TRY(check_plan(lane, args.plan, error));
    const uint64_t count = batch_elements(args.batch, args.plan->log2_size);
    const vector_range range = {"vector", args.vector, args.offset, count};
    TRY(check_words(lane, range, args.plan, error));
    return count ? backend_word_transform(lane, &args, error) : SPLUG_OK;
}

static splug_status multiply(splug_lane *lane, const splug_word_multiply_args *given,
                             splug_error *error)
{
    ENSURE_ERROR(error);
    splug_word_multiply_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    TRY(check_plan(lane, args.plan, error));
    const vector_range a = {"a", args.a, args.a_offset, args.count};
    const vector_range b = {"b", args.b, args.b_offset, args.count};
    const vector_range output = {"output", args.output, args.output_offset, args.count};
    TRY(check_words(lane, a, args.plan, error));
    TRY(check_words(lane, b, args.plan, error));
    TRY(check_words(lane, output, args.plan, error));
    TRY(check_same_or_apart(a, output, error));
    TRY(check_same_or_apart(b, output, error));
    return args.count ? backend_word_multiply(lane, &args, error) : SPLUG_OK;
}

const splug_word_ntt_table word_ntt_table = {
    sizeof word_ntt_table, plan_describe, plan_create, plan_free, transform, multiply};
