#include "lib/formats/json_document.h"

#include "lib/formats/container.h"

#include <ctype.h>

#define CALL_DATA "call data for a Solidity verifier"

/* A text is read on if an array or an object begins here, or still may after more white space. */
static uint64_t least_bytes(const input_file *so_far)
{
    const bool marked = so_far->size >= 3 && memcmp(so_far->data, "\xef\xbb\xbf", 3) == 0;
    uint64_t first = marked ? 3 : 0;
    while (first < so_far->size && isspace(so_far->data[first]))
        first++;
    const bool may_be_json =
        first == so_far->size || so_far->data[first] == '{' || so_far->data[first] == '[';
    return may_be_json ? so_far->size + 1 : 0;
}

/* `zkey export soliditycalldata` prints four arrays with no brackets around them. */
static bool is_printed_call_data(const input_file *input)
{
    return input->size >= 4 && memcmp(input->data, "[\"0x", 4) == 0 &&
           memmem(input->data, input->size, "\"],[[\"0x", 8);
}

snarkplug_status json_document_open(json_document *d, const snarkplug_source *source,
                                    const char *role, uint64_t limit, snarkplug_error *error)
{
    *d = (json_document){.role = role};
    const input_rules rules = {.limit = limit, .copy = true, .least_bytes = least_bytes};
    TRY(input_open_with(&d->input, source, role, rules, error));
    const snarkplug_status status =
        json_parse(&d->root, d->input.data, d->input.size, d->input.name, error);
    if (status == SNARKPLUG_OK)
        return status;
    if (is_printed_call_data(&d->input))
        return FAIL_DOCUMENT(d, error, "expected %s, found " CALL_DATA, role);
    const char *guess = container_guess(&d->input);
    if (strcmp(guess, "JSON") != 0 && strcmp(guess, UNKNOWN_DATA) != 0)
        return FAIL_DOCUMENT(d, error, "expected %s in JSON, found %s", role, guess);
    return status;
}

snarkplug_status json_document_members(const json_document *d, json_value object,
                                       const char *const *keys, size_t count, json_value *values,
                                       snarkplug_error *error)
{
    const char *repeated = json_find_members(object, keys, count, values);
    return repeated ? FAIL_DOCUMENT(d, error, "duplicate key \"%s\"", repeated) : SNARKPLUG_OK;
}

/* NULL for JSON of no known kind. */
static const char *recognise(json_value root)
{
    if (root.kind == JSON_KIND_ARRAY) {
        json_value first;
        json_cursor items = json_enter(root);
        json_next_item(&items, &first);
        return first.kind == JSON_KIND_ARRAY ? CALL_DATA : "a list of public signals";
    }
    static const struct {
        const char *keys[2];
        const char *description;
    } kinds[] = {
        {{"pi_a", "pi_b"}, "a proof"},
        {{"vk_alpha_1", "IC"}, "a verification key"},
        {{"proof", "publicSignals"}, "a proof with its public signals"},
        {{"G1", "G2"}, "a verification key in gnark's format, not snarkjs's"},
        {{"Ar", "Krs"}, "a proof in gnark's format, not snarkjs's"},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        json_value found[2];
        json_find_members(root, kinds[i].keys, 2, found);
        if (found[0].kind != JSON_KIND_ABSENT && found[1].kind != JSON_KIND_ABSENT)
            return kinds[i].description;
    }
    return NULL;
}

snarkplug_status json_document_refuse(const json_document *d, const char *wanted,
                                      snarkplug_error *error)
{
    const char *found = recognise(d->root);
    if (found)
        return FAIL_DOCUMENT(d, error, "expected %s, found %s", d->role, found);
    return FAIL_DOCUMENT(d, error, "expected %s, found other JSON, which lacks %s", d->role,
                         wanted);
}
