#include "lib/formats/json.h"
#include "lib/formats/json_document.h"
#include "lib/formats/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The members that we read. Both kinds of object start with the two labels. */
enum { PROTOCOL, CURVE, LABELS };
enum { ALPHA = LABELS, BETA, GAMMA, DELTA, INPUTS, PUBLIC_COUNT, KEY_MEMBERS };
enum { PI_A = LABELS, PI_B, PI_C, PROOF_MEMBERS };
enum { BUNDLED_PROOF, BUNDLED_PUBLICS, OWN_PI_A, BUNDLE_MEMBERS };

static const char *const key_members[KEY_MEMBERS] = {
    "protocol", "curve", "vk_alpha_1", "vk_beta_2", "vk_gamma_2", "vk_delta_2", "IC", "nPublic"};
static const char *const proof_members[PROOF_MEMBERS] = {"protocol", "curve", "pi_a", "pi_b",
                                                         "pi_c"};
static const char *const bundle_members[BUNDLE_MEMBERS] = {"proof", "publicSignals", "pi_a"};

/* A fault in a key's point makes the key malformed, and one in a proof's makes it invalid. */
typedef enum { POINT_OF_KEY, POINT_OF_PROOF } point_owner;

/* ---- Numbers and points ------------------------------------------------------------------ */

static bool read_number(json_value value, uint64_t *number, size_t limbs)
{
    if (value.kind != JSON_KIND_STRING && value.kind != JSON_KIND_NUMBER)
        return false;
    if (number_from_digits(number, limbs, value.text, value.size))
        return true;
    /* Digits may be written as escapes, though no known program does so. */
    char text[2 * MAX_DECIMAL_BYTES];
    const size_t length = json_copy_text(value, text, sizeof text);
    return length < sizeof text && number_from_digits(number, limbs, text, length);
}

/* The items of an array, if it has at most `most`; otherwise 0. */
static size_t read_items(json_value array, json_value *items, size_t most)
{
    json_cursor cursor = json_enter(array);
    size_t count = 0;
    while (count < most && json_next_item(&cursor, &items[count]))
        count++;
    json_value extra;
    return array.kind == JSON_KIND_ARRAY && !json_next_item(&cursor, &extra) ? count : 0;
}

/* Plain, and not yet known to be below q. */
static bool read_coordinate(json_value value, const arith_field *f, uint64_t *plain)
{
    const size_t limbs = f->prime.limbs;
    if (f->degree == 1)
        return read_number(value, plain, limbs);
    json_value parts[2];
    return read_items(value, parts, 2) == 2 && read_number(parts[0], plain, limbs) &&
           read_number(parts[1], plain + limbs, limbs);
}

/* What is wrong with the point (x, y, z), or NULL. Infinity is (0, 1, 0). Programs that convert
 * keys also write it with x = y = 0, which is on no curve of ours; a proof gets no second spelling.
 */
static const char *judge_point(const arith_group *g, uint64_t plain[3][MAX_WORDS],
                               point_owner owner, arith_affine *p)
{
    static const uint64_t one[MAX_WORDS] = {1};
    const arith_field *f = g->field;
    const bool x_is_zero = field_is_zero(f, plain[0]), z_is_zero = field_is_zero(f, plain[2]);
    const bool is_origin = x_is_zero && field_is_zero(f, plain[1]);
    const bool is_affine = field_equal(f, plain[2], one);
    *p = (arith_affine){0};
    if (z_is_zero && x_is_zero && field_equal(f, plain[1], one))
        return NULL;
    if (owner == POINT_OF_KEY && is_origin && (z_is_zero || is_affine))
        return NULL;
    if (!is_affine)
        return "is not affine: its third coordinate is not 1";
    if (!field_in_range(f, plain[0]) || !field_in_range(f, plain[1]))
        return point_verdict_text(POINT_OUT_OF_RANGE);
    if (is_origin)
        return point_verdict_text(POINT_OFF_CURVE);
    field_from_plain(f, p->x, plain[0]);
    field_from_plain(f, p->y, plain[1]);
    uint8_t bytes[MAX_POINT_BYTES];
    affine_to_bytes(g, bytes, p);
    const point_verdict verdict = point_check_bytes(g, bytes);
    return verdict == POINT_VALID ? NULL : point_verdict_text(verdict);
}

static snarkplug_status read_point(const json_document *d, json_value value, const char *label,
                                   const arith_group *g, point_owner owner, arith_affine *p,
                                   snarkplug_error *error)
{
    if (value.kind == JSON_KIND_ABSENT)
        return FAIL_DOCUMENT(d, error, "%s is missing", label);
    uint64_t plain[3][MAX_WORDS] = {{0}, {0}, {1}};
    json_value coordinates[3];
    const size_t given = read_items(value, coordinates, 3);
    bool well_formed = given >= 2;
    for (size_t i = 0; well_formed && i < given; i++)
        well_formed = read_coordinate(coordinates[i], g->field, plain[i]);
    if (!well_formed)
        return FAIL_DOCUMENT(d, error, "%s is not a point of G%u: expected %s in decimal strings",
                             label, g->id,
                             g->id == SPLUG_G1 ? "[x, y, 1]" : "[[x0, x1], [y0, y1], [1, 0]]");
    const char *fault = judge_point(g, plain, owner, p);
    if (!fault)
        return SNARKPLUG_OK;
    return FAIL(error, owner == POINT_OF_KEY ? SNARKPLUG_BAD_INPUT : SNARKPLUG_INVALID_PROOF,
                "%s: %s %s", d->input.name, label, fault);
}

/* A label's text, or "" if it has none. A NUL in it would hide the rest, and so becomes '?'. */
static void read_label(json_value value, char *text, size_t capacity)
{
    const json_value string = value.kind == JSON_KIND_STRING ? value : (json_value){0};
    const size_t length = json_copy_text(string, text, capacity);
    for (size_t i = 0; i < length && i + 1 < capacity; i++)
        if (!text[i])
            text[i] = '?';
}

/* Both labels may be left out or empty, as in rapidsnark's proofs; `*curve` then stays as it is. */
static snarkplug_status read_labels(const json_document *d, const json_value *members,
                                    const arith_curve **curve, snarkplug_error *error)
{
    char protocol[33], name[33];
    read_label(members[PROTOCOL], protocol, sizeof protocol);
    read_label(members[CURVE], name, sizeof name);
    if (*protocol && strcasecmp(protocol, "groth16") != 0)
        return FAIL_DOCUMENT(d, error, "its protocol is \"%s\", not groth16", protocol);
    if (*name)
        *curve = curve_with_name(name);
    if (!*curve)
        return FAIL_DOCUMENT(d, error, "its curve \"%s\" is neither bn128 nor bls12381", name);
    return SNARKPLUG_OK;
}

/* ---- Verification keys ------------------------------------------------------------------- */

/* With infinity for any of the four, a pairing drops out of the equation, and proofs can be forged.
 */
static snarkplug_status read_key_point(const json_document *d, const json_value *members,
                                       size_t member, const arith_group *g, arith_affine *p,
                                       snarkplug_error *error)
{
    TRY(read_point(d, members[member], key_members[member], g, POINT_OF_KEY, p, error));
    return affine_is_infinity(g, p) ? FAIL_DOCUMENT(d, error, "%s is infinity", key_members[member])
                                    : SNARKPLUG_OK;
}

static snarkplug_status read_inputs(const json_document *d, const json_value *members,
                                    verifying_key *key, snarkplug_error *error)
{
    const size_t count = json_count_items(members[INPUTS]);
    if (count == 0 || count - 1 > MAX_PUBLICS)
        return FAIL_DOCUMENT(d, error, "IC is not a list of 1 to %u points", MAX_PUBLICS + 1);
    key->publics = count - 1;
    uint64_t stated = 0;
    if (members[PUBLIC_COUNT].kind == JSON_KIND_NUMBER &&
        read_number(members[PUBLIC_COUNT], &stated, 1) && stated != key->publics)
        return FAIL_DOCUMENT(d, error, "nPublic is %" PRIu64 ", but IC is for %zu publics", stated,
                             count - 1);
    const arith_group *g = &key->curve->g1;
    key->inputs = malloc(count * g->point_bytes);
    if (!key->inputs)
        return FAIL_MEMORY(error);
    json_cursor items = json_enter(members[INPUTS]);
    for (size_t i = 0; i < count; i++) {
        char label[32];
        snprintf(label, sizeof label, "IC[%zu]", i);
        json_value item;
        json_next_item(&items, &item);
        arith_affine p;
        TRY(read_point(d, item, label, g, POINT_OF_KEY, &p, error));
        affine_to_bytes(g, key->inputs + i * g->point_bytes, &p);
    }
    return SNARKPLUG_OK;
}

static snarkplug_status read_key(const json_document *d, verifying_key *key, snarkplug_error *error)
{
    json_value members[KEY_MEMBERS];
    TRY(json_document_members(d, d->root, key_members, KEY_MEMBERS, members, error));
    key->curve = arith_curve_get(SPLUG_BN254);
    TRY(read_labels(d, members, &key->curve, error));
    if (members[ALPHA].kind == JSON_KIND_ABSENT)
        return json_document_refuse(d, key_members[ALPHA], error);
    TRY(read_key_point(d, members, ALPHA, &key->curve->g1, &key->alpha, error));
    TRY(read_key_point(d, members, BETA, &key->curve->g2, &key->beta, error));
    TRY(read_key_point(d, members, GAMMA, &key->curve->g2, &key->gamma, error));
    TRY(read_key_point(d, members, DELTA, &key->curve->g2, &key->delta, error));
    return read_inputs(d, members, key, error);
}

snarkplug_status json_read_key(verifying_key *key, const snarkplug_source *source,
                               snarkplug_error *error)
{
    *key = (verifying_key){0};
    json_document d;
    snarkplug_status status =
        json_document_open(&d, source, "the verification key", MAX_KEY_JSON_BYTES, error);
    if (status == SNARKPLUG_OK)
        status = read_key(&d, key, error);
    input_close(&d.input);
    return status;
}

/* ---- Public signals and proofs ----------------------------------------------------------- */

/* The proof and the public signals that a document holds: the members of a bundle, or else the
 * whole document as a proof and, if it is an array, as the signals. */
static snarkplug_status unbundle(const json_document *d, json_value *proof, json_value *list,
                                 snarkplug_error *error)
{
    json_value members[BUNDLE_MEMBERS];
    TRY(json_document_members(d, d->root, bundle_members, BUNDLE_MEMBERS, members, error));
    const bool bundle = members[BUNDLED_PROOF].kind == JSON_KIND_OBJECT &&
                        members[OWN_PI_A].kind == JSON_KIND_ABSENT;
    *proof = bundle ? members[BUNDLED_PROOF] : d->root;
    *list = bundle                            ? members[BUNDLED_PUBLICS]
            : d->root.kind == JSON_KIND_ARRAY ? d->root
                                              : (json_value){0};
    return SNARKPLUG_OK;
}

static snarkplug_status refuse_signal(const json_document *d, size_t index, snarkplug_error *error)
{
    return FAIL_DOCUMENT(d, error, "signal %zu is not a string of decimal digits", index);
}

static snarkplug_status read_publics(const json_document *d, const verifying_key *key,
                                     uint8_t **publics, snarkplug_error *error)
{
    json_value proof, list, item;
    TRY(unbundle(d, &proof, &list, error));
    if (list.kind == JSON_KIND_ABSENT)
        return json_document_refuse(d, bundle_members[BUNDLED_PUBLICS], error);
    if (list.kind != JSON_KIND_ARRAY)
        return FAIL_DOCUMENT(d, error, "publicSignals is %s, not an array",
                             json_kind_text(list.kind));
    /* A list of something else is named as that, whatever its length. */
    json_cursor items = json_enter(list);
    json_next_item(&items, &item);
    if (item.kind == JSON_KIND_ARRAY && d->root.kind == JSON_KIND_ARRAY)
        return json_document_refuse(d, bundle_members[BUNDLED_PUBLICS], error);
    if (item.kind == JSON_KIND_OBJECT)
        return refuse_signal(d, 0, error);

    const size_t count = json_count_items(list);
    if (count != key->publics)
        return FAIL_DOCUMENT(d, error,
                             "%zu public signals, but the verification key takes %" PRIu64, count,
                             key->publics);
    *publics = malloc(count * SPLUG_SCALAR_BYTES + 1);
    if (!*publics)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++, json_next_item(&items, &item)) {
        uint64_t number[SCALAR_LIMBS];
        if (!read_number(item, number, SCALAR_LIMBS))
            return refuse_signal(d, i, error);
        if (!field_in_range(&key->curve->fr, number))
            return FAIL(error, SNARKPLUG_INVALID_PROOF,
                        "%s: signal %zu is not below the field's order r", d->input.name, i);
        memcpy(*publics + i * SPLUG_SCALAR_BYTES, number, SPLUG_SCALAR_BYTES);
    }
    return SNARKPLUG_OK;
}

static snarkplug_status read_proof(const json_document *d, const verifying_key *key,
                                   proof_points *proof, snarkplug_error *error)
{
    json_value object, list, members[PROOF_MEMBERS];
    TRY(unbundle(d, &object, &list, error));
    TRY(json_document_members(d, object, proof_members, PROOF_MEMBERS, members, error));
    const arith_curve *curve = key->curve;
    TRY(read_labels(d, members, &curve, error));
    if (members[PI_A].kind == JSON_KIND_ABSENT) {
        json_document inner = *d;
        inner.root = object;
        return json_document_refuse(&inner, proof_members[PI_A], error);
    }
    if (curve != key->curve)
        return FAIL_DOCUMENT(d, error, "the proof is for %s, but the verification key is for %s",
                             curve->name, key->curve->name);
    TRY(read_point(d, members[PI_A], "pi_a", &curve->g1, POINT_OF_PROOF, &proof->a, error));
    TRY(read_point(d, members[PI_B], "pi_b", &curve->g2, POINT_OF_PROOF, &proof->b, error));
    return read_point(d, members[PI_C], "pi_c", &curve->g1, POINT_OF_PROOF, &proof->c, error);
}

/* Whoever reads a bundle after it has been verified will trust the signals in it. So they must be
 * the `publics` that were verified, which came from the document `other`. */
static snarkplug_status match_bundle(const json_document *d, const json_document *other,
                                     const verifying_key *key, const uint8_t *publics,
                                     snarkplug_error *error)
{
    json_value proof, list, item;
    TRY(unbundle(d, &proof, &list, error));
    if (list.kind == JSON_KIND_ABSENT)
        return SNARKPLUG_OK;
    bool same = list.kind == JSON_KIND_ARRAY && json_count_items(list) == key->publics;
    json_cursor items = json_enter(list);
    for (size_t i = 0; same && i < key->publics; i++) {
        uint64_t number[SCALAR_LIMBS];
        same = json_next_item(&items, &item) && read_number(item, number, SCALAR_LIMBS) &&
               memcmp(number, publics + i * SPLUG_SCALAR_BYTES, SPLUG_SCALAR_BYTES) == 0;
    }
    return same ? SNARKPLUG_OK
                : FAIL_DOCUMENT(d, error, "its publicSignals differ from those in %s",
                                other->input.name);
}

static snarkplug_status open_publics(json_document *d, const verifying_key *key,
                                     const snarkplug_source *source, snarkplug_error *error)
{
    return json_document_open(d, source, "the public signals",
                              MAX_JSON_BYTES + key->publics * JSON_BYTES_PER_PUBLIC, error);
}

/* A bundle with very many public signals needs more room than a proof alone. */
static snarkplug_status open_proof(json_document *d, const verifying_key *key,
                                   const snarkplug_source *source, snarkplug_error *error)
{
    const uint64_t signals = key->publics * JSON_BYTES_PER_PUBLIC;
    return json_document_open(d, source, "the proof",
                              MAX_JSON_BYTES + (signals > MAX_JSON_BYTES / 2 ? signals : 0), error);
}

/* Whether both name one file, which may be a pipe that can be read only once. */
static bool same_path(const snarkplug_source *a, const snarkplug_source *b)
{
    return !a->data && !b->data && a->path && b->path && strcmp(a->path, b->path) == 0;
}

snarkplug_status json_read_claim(uint8_t **publics, proof_points *proof, const verifying_key *key,
                                 const snarkplug_source *publics_source,
                                 const snarkplug_source *proof_source, snarkplug_error *error)
{
    *publics = NULL;
    json_document first, second = {0};
    const bool one_file = same_path(publics_source, proof_source);
    snarkplug_status status = open_publics(&first, key, publics_source, error);
    if (status == SNARKPLUG_OK)
        status = read_publics(&first, key, publics, error);
    first.role = "the proof"; /* If it is asked for anything more. */
    if (status == SNARKPLUG_OK && !one_file)
        status = open_proof(&second, key, proof_source, error);
    if (status == SNARKPLUG_OK)
        status = read_proof(one_file ? &first : &second, key, proof, error);
    if (status == SNARKPLUG_OK && !one_file)
        status = match_bundle(&second, &first, key, *publics, error);
    input_close(&first.input);
    input_close(&second.input);
    return status;
}

/* What a key would have told: the curve, from the proof's label, and the count of signals. */
static snarkplug_status read_shape(const json_document *publics, const json_document *proof,
                                   verifying_key *shape, snarkplug_error *error)
{
    json_value object, list, members[PROOF_MEMBERS];
    TRY(unbundle(publics, &object, &list, error));
    shape->publics = list.kind == JSON_KIND_ARRAY ? json_count_items(list) : 0;
    TRY(unbundle(proof, &object, &list, error));
    TRY(json_document_members(proof, object, proof_members, PROOF_MEMBERS, members, error));
    shape->curve = arith_curve_get(SPLUG_BN254);
    return read_labels(proof, members, &shape->curve, error);
}

snarkplug_status json_read_claim_alone(uint8_t **publics, proof_points *proof, verifying_key *shape,
                                       const snarkplug_source *publics_source,
                                       const snarkplug_source *proof_source, snarkplug_error *error)
{
    *publics = NULL;
    *shape = (verifying_key){.publics = MAX_PUBLICS};
    json_document first, second = {0};
    const json_document *of_proof = same_path(publics_source, proof_source) ? &first : &second;
    snarkplug_status status = open_publics(&first, shape, publics_source, error);
    if (status == SNARKPLUG_OK && of_proof == &second)
        status = open_proof(&second, shape, proof_source, error);
    if (status == SNARKPLUG_OK)
        status = read_shape(&first, of_proof, shape, error);
    if (status == SNARKPLUG_OK)
        status = read_publics(&first, shape, publics, error);
    if (status == SNARKPLUG_OK)
        status = read_proof(of_proof, shape, proof, error);
    if (status == SNARKPLUG_OK)
        status = match_bundle(of_proof, &first, shape, *publics, error);
    input_close(&first.input);
    input_close(&second.input);
    return status;
}

snarkplug_status json_read_publics(uint8_t **publics, const verifying_key *key,
                                   const snarkplug_source *source, snarkplug_error *error)
{
    *publics = NULL;
    json_document d;
    snarkplug_status status = open_publics(&d, key, source, error);
    if (status == SNARKPLUG_OK)
        status = read_publics(&d, key, publics, error);
    input_close(&d.input);
    return status;
}

snarkplug_status json_read_proof(proof_points *proof, const verifying_key *key,
                                 const snarkplug_source *source, snarkplug_error *error)
{
    json_document d;
    snarkplug_status status = open_proof(&d, key, source, error);
    if (status == SNARKPLUG_OK)
        status = read_proof(&d, key, proof, error);
    input_close(&d.input);
    return status;
}
