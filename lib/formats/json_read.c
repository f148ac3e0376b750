#include "lib/formats/json.h"
#include "lib/formats/number.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct document {
    input_file input;
    const char *role;
    json_t *root;
    snarkplug_status bad_value; /* For a well-formed number or point that is out of bounds. */
} document;

#define MALFORMED(d, error, format, ...)                                                           \
    FAIL(error, SNARKPLUG_BAD_INPUT, "%s: " format, (d)->input.name, __VA_ARGS__)

/* jansson quotes the text at fault, which in a file passed by mistake may be part of a secret. */
static snarkplug_status refuse_text(const document *d, json_error_t *problem,
                                    snarkplug_error *error)
{
    const input_file *input = &d->input;
    if (json_error_code(problem) == json_error_out_of_memory)
        return FAIL_MEMORY(error);
    if (input->size >= 2 &&
        (!memcmp(input->data, "\xff\xfe", 2) || !memcmp(input->data, "\xfe\xff", 2)))
        return MALFORMED(d, error, "%s is in UTF-16; save it as UTF-8", d->role);
    const char *guess = container_guess(input);
    if (strcmp(guess, "JSON") != 0 && strcmp(guess, UNKNOWN_DATA) != 0)
        return MALFORMED(d, error, "expected %s in JSON, found %s", d->role, guess);
    char *quotation = strstr(problem->text, " near '");
    if (quotation)
        *quotation = '\0';
    const bool unquoted = json_error_code(problem) == json_error_numeric_overflow;
    return MALFORMED(d, error, "not valid JSON: line %d, column %d: %s%s", problem->line,
                     problem->column, problem->text, unquoted ? "; write numbers as strings" : "");
}

static snarkplug_status document_open(document *d, const snarkplug_source *source, uint64_t limit,
                                      snarkplug_error *error)
{
    TRY(input_open(&d->input, source, d->role, limit, error));
    section text = {d->input.data, d->input.size};
    if (text.size >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0)
        section_take(&text, 3);
    json_error_t problem = {0};
    d->root = json_loadb((const char *)text.data, text.size, JSON_REJECT_DUPLICATES, &problem);
    return d->root ? SNARKPLUG_OK : refuse_text(d, &problem, error);
}

static snarkplug_status document_close(document *d, snarkplug_status status)
{
    json_decref(d->root);
    input_close(&d->input);
    return status;
}

/* The three files are easily swapped, so say which one this is. */
static snarkplug_status refuse_kind(const document *d, snarkplug_error *error)
{
    const char *found = json_is_array(d->root)                   ? "a list of public signals"
                        : json_object_get(d->root, "pi_a")       ? "a proof"
                        : json_object_get(d->root, "vk_alpha_1") ? "a verification key"
                                                                 : "other JSON";
    return MALFORMED(d, error, "expected %s, found %s", d->role, found);
}

static bool read_number(const json_t *value, uint64_t *number, size_t limbs)
{
    if (json_is_string(value))
        return number_from_text(number, limbs, json_string_value(value));
    memset(number, 0, limbs * sizeof *number);
    number[0] = (uint64_t)json_integer_value(value);
    return json_is_integer(value) && json_integer_value(value) >= 0;
}

/* Plain, and not yet known to be below q. */
static bool read_coordinate(const json_t *value, const arith_field *f, uint64_t *plain)
{
    const size_t limbs = f->prime.limbs;
    if (f->degree == 1)
        return read_number(value, plain, limbs);
    return json_array_size(value) == 2 && read_number(json_array_get(value, 0), plain, limbs) &&
           read_number(json_array_get(value, 1), plain + limbs, limbs);
}

/* What is wrong with the point (x, y, z), or NULL. */
static const char *judge_point(const arith_group *g, uint64_t plain[3][MAX_WORDS], arith_affine *p)
{
    static const uint64_t one[MAX_WORDS] = {1};
    const arith_field *f = g->field;
    *p = (arith_affine){0};
    if (field_is_zero(f, plain[2]) && field_is_zero(f, plain[0]) && field_equal(f, plain[1], one))
        return NULL;
    if (!field_equal(f, plain[2], one))
        return "is not affine: its third coordinate is not 1";
    if (!field_in_range(f, plain[0]) || !field_in_range(f, plain[1]))
        return point_verdict_text(POINT_OUT_OF_RANGE);
    field_from_plain(f, p->x, plain[0]);
    field_from_plain(f, p->y, plain[1]);
    if (affine_is_infinity(g, p))
        return point_verdict_text(POINT_OFF_CURVE);
    uint8_t bytes[MAX_POINT_BYTES];
    affine_to_bytes(g, bytes, p);
    const point_verdict verdict = point_check_bytes(g, bytes);
    return verdict == POINT_VALID ? NULL : point_verdict_text(verdict);
}

static snarkplug_status read_point(const document *d, const json_t *value, const char *label,
                                   const arith_group *g, arith_affine *p, snarkplug_error *error)
{
    if (!value)
        return MALFORMED(d, error, "%s is missing", label);
    uint64_t plain[3][MAX_WORDS] = {{0}, {0}, {1}};
    const size_t given = json_array_size(value);
    bool well_formed = given == 2 || given == 3;
    for (size_t i = 0; well_formed && i < given; i++)
        well_formed = read_coordinate(json_array_get(value, i), g->field, plain[i]);
    if (!well_formed)
        return MALFORMED(d, error, "%s is not a point of G%u: expected %s in decimal strings",
                         label, g->id,
                         g->id == SPLUG_G1 ? "[x, y, 1]" : "[[x0, x1], [y0, y1], [1, 0]]");
    const char *fault = judge_point(g, plain, p);
    return fault ? FAIL(error, d->bad_value, "%s: %s %s", d->input.name, label, fault)
                 : SNARKPLUG_OK;
}

static snarkplug_status read_member(const document *d, const char *member, const arith_group *g,
                                    arith_affine *p, snarkplug_error *error)
{
    return read_point(d, json_object_get(d->root, member), member, g, p, error);
}

/* Both labels may be left out, as rapidsnark does; `*curve` then stays as it is. */
static snarkplug_status read_labels(const document *d, const arith_curve **curve,
                                    snarkplug_error *error)
{
    const char *protocol = json_string_value(json_object_get(d->root, "protocol"));
    const char *name = json_string_value(json_object_get(d->root, "curve"));
    if (protocol && strcasecmp(protocol, "groth16") != 0)
        return MALFORMED(d, error, "its protocol is \"%.32s\", not groth16", protocol);
    if (name)
        *curve = curve_with_name(name);
    if (!*curve)
        return MALFORMED(d, error, "its curve \"%.32s\" is neither bn128 nor bls12381", name);
    return SNARKPLUG_OK;
}

static snarkplug_status read_inputs(const document *d, verifying_key *key, snarkplug_error *error)
{
    const json_t *list = json_object_get(d->root, "IC");
    const size_t count = json_array_size(list);
    if (count == 0 || count - 1 > MAX_PUBLICS)
        return MALFORMED(d, error, "IC is not a list of 1 to %u points", MAX_PUBLICS + 1);
    key->publics = count - 1;
    const json_t *stated = json_object_get(d->root, "nPublic");
    if (json_is_integer(stated) && (uint64_t)json_integer_value(stated) != key->publics)
        return MALFORMED(d, error, "nPublic is %lld, but IC is for %zu publics",
                         json_integer_value(stated), count - 1);
    const arith_group *g = &key->curve->g1;
    key->inputs = malloc(count * g->point_bytes);
    if (!key->inputs)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        char label[32];
        snprintf(label, sizeof label, "IC[%zu]", i);
        arith_affine p;
        TRY(read_point(d, json_array_get(list, i), label, g, &p, error));
        affine_to_bytes(g, key->inputs + i * g->point_bytes, &p);
    }
    return SNARKPLUG_OK;
}

static snarkplug_status read_key(const document *d, verifying_key *key, snarkplug_error *error)
{
    key->curve = arith_curve_get(SPLUG_BN254);
    TRY(read_labels(d, &key->curve, error));
    if (!json_object_get(d->root, "vk_alpha_1"))
        return refuse_kind(d, error);
    TRY(read_member(d, "vk_alpha_1", &key->curve->g1, &key->alpha, error));
    TRY(read_member(d, "vk_beta_2", &key->curve->g2, &key->beta, error));
    TRY(read_member(d, "vk_gamma_2", &key->curve->g2, &key->gamma, error));
    TRY(read_member(d, "vk_delta_2", &key->curve->g2, &key->delta, error));
    if (affine_is_infinity(&key->curve->g2, &key->delta))
        return MALFORMED(d, error, "%s is infinity", "vk_delta_2");
    return read_inputs(d, key, error);
}

static snarkplug_status read_publics(const document *d, const verifying_key *key, uint8_t **publics,
                                     snarkplug_error *error)
{
    if (!json_is_array(d->root))
        return refuse_kind(d, error);
    const size_t count = json_array_size(d->root);
    if (count != key->publics)
        return MALFORMED(d, error, "%zu public signals, but the verification key takes %" PRIu64,
                         count, key->publics);
    *publics = malloc(count * SPLUG_SCALAR_BYTES + 1);
    if (!*publics)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        uint64_t number[SCALAR_LIMBS];
        if (!read_number(json_array_get(d->root, i), number, SCALAR_LIMBS))
            return MALFORMED(d, error, "signal %zu is not a string of decimal digits", i);
        if (!field_in_range(&key->curve->fr, number))
            return FAIL(error, d->bad_value, "%s: signal %zu is not below the field's order r",
                        d->input.name, i);
        memcpy(*publics + i * SPLUG_SCALAR_BYTES, number, SPLUG_SCALAR_BYTES);
    }
    return SNARKPLUG_OK;
}

static snarkplug_status read_proof(const document *d, const verifying_key *key, proof_points *proof,
                                   snarkplug_error *error)
{
    const arith_curve *curve = key->curve;
    TRY(read_labels(d, &curve, error));
    if (!json_object_get(d->root, "pi_a"))
        return refuse_kind(d, error);
    if (curve != key->curve)
        return MALFORMED(d, error, "the proof is for %s, but the verification key is for %s",
                         curve->name, key->curve->name);
    TRY(read_member(d, "pi_a", &curve->g1, &proof->a, error));
    TRY(read_member(d, "pi_b", &curve->g2, &proof->b, error));
    return read_member(d, "pi_c", &curve->g1, &proof->c, error);
}

snarkplug_status json_read_key(verifying_key *key, const snarkplug_source *source,
                               snarkplug_error *error)
{
    *key = (verifying_key){0};
    document d = {.role = "the verification key", .bad_value = SNARKPLUG_BAD_INPUT};
    const snarkplug_status status = document_open(&d, source, MAX_KEY_JSON_BYTES, error);
    return document_close(&d, status == SNARKPLUG_OK ? read_key(&d, key, error) : status);
}

snarkplug_status json_read_publics(uint8_t **publics, const verifying_key *key,
                                   const snarkplug_source *source, snarkplug_error *error)
{
    *publics = NULL;
    document d = {.role = "the public signals", .bad_value = SNARKPLUG_INVALID_PROOF};
    const uint64_t limit = MAX_JSON_BYTES + key->publics * JSON_BYTES_PER_PUBLIC;
    const snarkplug_status status = document_open(&d, source, limit, error);
    return document_close(&d,
                          status == SNARKPLUG_OK ? read_publics(&d, key, publics, error) : status);
}

snarkplug_status json_read_proof(proof_points *proof, const verifying_key *key,
                                 const snarkplug_source *source, snarkplug_error *error)
{
    document d = {.role = "the proof", .bad_value = SNARKPLUG_INVALID_PROOF};
    const snarkplug_status status = document_open(&d, source, MAX_JSON_BYTES, error);
    return document_close(&d, status == SNARKPLUG_OK ? read_proof(&d, key, proof, error) : status);
}
