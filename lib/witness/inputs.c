/* input.json is an object from names to values. An array is flattened, and only its count is
 * checked. A bus is a flat array, keys such as "q[1].x", or nested objects, which are turned into
 * such keys. */
#include "lib/witness/inputs.h"

#include "lib/formats/input_value.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The limit on the text is a base, and an allowance for each value that the circuit takes. */
enum { INPUT_JSON_BYTES = 16 << 20, JSON_BYTES_PER_VALUE = 1024 };

enum { MAX_NAME_BYTES = 1024, MAX_BUS_DEPTH = 32 };

typedef struct input_reader {
    const circom_module *module;
    const module_info *info;
    input_name *names;
    circuit_inputs *inputs;
    uint8_t *is_set; /* A flag for each value. */
    uint64_t set_count;
    char name[MAX_NAME_BYTES]; /* Of the member being read, with those of the buses around it. */
    snarkplug_input_fault *fault;
    snarkplug_error *error;
} input_reader;

/* Blames the input `name`, and gives that name in a form that is safe to print. */
static const char *blame(input_reader *r, uint32_t kind, const char *name, size_t length)
{
    snarkplug_input_fault *fault = r->fault;
    fault->kind = kind;
    length = length < sizeof fault->name ? length : sizeof fault->name - 1;
    for (size_t i = 0; i < length; i++)
        fault->name[i] = (char)(name[i] >= ' ' && name[i] <= '~' ? name[i] : '?');
    fault->name[length] = '\0';
    return fault->name;
}

/* The values of an input, one by one. A value that is no array is its own only leaf. */
typedef struct leaf_cursor {
    json_value single;
    json_cursor array;
} leaf_cursor;

static leaf_cursor leaves_of(json_value value)
{
    return value.kind == JSON_KIND_ARRAY ? (leaf_cursor){.array = json_enter(value)}
                                         : (leaf_cursor){.single = value};
}

static bool next_leaf(leaf_cursor *cursor, json_value *leaf)
{
    if (cursor->array.at)
        return json_next_leaf(&cursor->array, leaf);
    *leaf = cursor->single;
    cursor->single.kind = JSON_KIND_ABSENT;
    return leaf->kind != JSON_KIND_ABSENT;
}

/* Reads the values of the input whose name is the first `length` bytes of r->name. */
static snarkplug_status read_signal(input_reader *r, size_t length, json_value value)
{
    const char *file = r->inputs->name;
    const module_input *input = module_find_input(r->module, r->name, length);
    const uint64_t expected = input ? input->count : 0;
    uint64_t given = 0, first_bad = 0;
    const char *found_instead = NULL;
    leaf_cursor cursor = leaves_of(value);
    for (json_value leaf; next_leaf(&cursor, &leaf); given++) {
        if (given >= expected || found_instead)
            continue;
        uint64_t *plain = (uint64_t *)r->inputs->values + (input->first + given) * SCALAR_LIMBS;
        found_instead = input_value_read(&r->info->curve->fr, leaf, plain);
        first_bad = given;
    }

    /* A module does not tell an empty array of signals from a name that it lacks. */
    if (!input && given == 0)
        return SNARKPLUG_OK;
    if (!input)
        return FAIL(r->error, SNARKPLUG_WRONG_INPUTS, "%s: the circuit has no input \"%s\"", file,
                    blame(r, SNARKPLUG_FAULT_UNKNOWN, r->name, length));
    input_name_learn(&r->names[input - r->info->names], r->name);
    if (given != expected) {
        r->fault->expected = expected;
        r->fault->given = given;
        const uint32_t kind = given < expected ? SNARKPLUG_FAULT_TOO_FEW : SNARKPLUG_FAULT_TOO_MANY;
        return FAIL(r->error, SNARKPLUG_WRONG_INPUTS,
                    "%s: input \"%s\" takes %" PRIu64 " value%s, but has %" PRIu64, file,
                    blame(r, kind, r->name, length), expected, expected == 1 ? "" : "s", given);
    }
    if (found_instead)
        return FAIL(r->error, SNARKPLUG_WRONG_INPUTS,
                    "%s: input \"%s\", value %" PRIu64 " of %" PRIu64
                    ": expected an integer, found %s",
                    file, blame(r, SNARKPLUG_FAULT_VALUE, r->name, length), first_bad + 1, expected,
                    found_instead);
    if (memchr(r->is_set + input->first, 1, expected))
        return FAIL(r->error, SNARKPLUG_WRONG_INPUTS, "%s: input \"%s\" is given twice", file,
                    blame(r, SNARKPLUG_FAULT_REPEATED, r->name, length));
    memset(r->is_set + input->first, 1, expected);
    r->set_count += expected;
    return SNARKPLUG_OK;
}

/* Whether the value is an object, or an array that starts with one. */
static bool is_bus(json_value value)
{
    leaf_cursor cursor = leaves_of(value);
    json_value first;
    return next_leaf(&cursor, &first) && first.kind == JSON_KIND_OBJECT;
}

/* Reads an object's members or an array's items, each under the name so far and its own. */
/* NOLINTNEXTLINE(misc-no-recursion): MAX_BUS_DEPTH bounds it. */
static snarkplug_status read_members(input_reader *r, size_t length, json_value container,
                                     unsigned depth)
{
    const bool is_array = container.kind == JSON_KIND_ARRAY;
    if (!is_array && depth > 0)
        r->name[length++] = '.';
    char *const end = r->name + length;
    const size_t room = MAX_NAME_BYTES - length;
    json_cursor cursor = json_enter(container);
    json_value key, value;
    for (size_t i = 0;
         is_array ? json_next_item(&cursor, &value) : json_next_member(&cursor, &key, &value);
         i++) {
        const size_t added =
            is_array ? (size_t)snprintf(end, room, "[%zu]", i) : json_copy_text(key, end, room);
        if (added + 2 > room || depth == MAX_BUS_DEPTH)
            return FAIL(r->error, SNARKPLUG_WRONG_INPUTS,
                        "%s: the name \"%s\" is past the limit of %d bytes and %d levels",
                        r->inputs->name,
                        blame(r, SNARKPLUG_FAULT_UNKNOWN, r->name, strlen(r->name)),
                        MAX_NAME_BYTES - 2, MAX_BUS_DEPTH);
        TRY(is_bus(value) ? read_members(r, length + added, value, depth + 1)
                          : read_signal(r, length + added, value));
    }
    return SNARKPLUG_OK;
}

/* Names the first input that is left out: a whole bus if none of it was given, or else its field.
 */
static snarkplug_status refuse_missing(input_reader *r)
{
    const module_info *info = r->info;
    const module_input *input = info->names, *const end = input + info->name_count;
    while (input < end && (input->count == 0 || memchr(r->is_set + input->first, 1, input->count)))
        input++;
    const char *name =
        input < end ? input_name_find(&r->names[input - info->names], input->hash) : NULL;
    blame(r, SNARKPLUG_FAULT_MISSING, name, name ? strlen(name) : 0);
    r->fault->expected = info->inputs;
    r->fault->given = r->set_count;

    if (name)
        error_set(r->error, "input \"%s\" is missing", r->fault->name);
    else if (input < end)
        error_set(r->error,
                  "an input of %u value%s is missing; the module does not hold its name, but it is "
                  "signal %u in the .sym file of `circom --sym`",
                  input->count, input->count == 1 ? "" : "s",
                  info->first_input_signal + input->first);
    else
        error_set(r->error, "an input is missing");
    return FAIL(r->error, SNARKPLUG_WRONG_INPUTS, "%s: %s (%" PRIu64 " of %u values are set)",
                r->inputs->name, r->error->text, r->set_count, info->inputs);
}

static snarkplug_status read_text(input_reader *r, const input_file *file)
{
    json_value root;
    TRY(json_parse(&root, file->data, file->size, file->name, r->error));
    if (root.kind != JSON_KIND_OBJECT)
        return FAIL(r->error, SNARKPLUG_BAD_INPUT,
                    "%s: expected an object from the inputs' names to their values, found %s",
                    file->name, json_kind_text(root.kind));
    TRY(read_members(r, 0, root, 0));
    return r->set_count == r->info->inputs ? SNARKPLUG_OK : refuse_missing(r);
}

snarkplug_status circuit_inputs_read(circuit_inputs *inputs, const circom_module *module,
                                     input_name *names, const snarkplug_source *source,
                                     snarkplug_input_fault *fault, snarkplug_error *error)
{
    static const char role[] = "the inputs";
    const module_info *info = module_describe(module);
    *inputs = (circuit_inputs){.bytes = (size_t)info->inputs * WIRE_BYTES,
                               .name = source->path ? source->path : role};
    /* The flags follow the values. */
    inputs->values = malloc(inputs->bytes + info->inputs + 1);
    if (!inputs->values)
        return FAIL_MEMORY(error);
    input_reader reader = {.module = module,
                           .info = info,
                           .names = names,
                           .inputs = inputs,
                           .is_set = memset(inputs->values + inputs->bytes, 0, info->inputs),
                           .fault = fault,
                           .error = error};

    input_file file;
    const uint64_t limit = INPUT_JSON_BYTES + (uint64_t)JSON_BYTES_PER_VALUE * info->inputs;
    snarkplug_status status =
        input_open_with(&file, source, role, (input_rules){.limit = limit, .copy = true}, error);
    if (status == SNARKPLUG_OK)
        status = read_text(&reader, &file);
    input_close(&file);
    if (status != SNARKPLUG_BAD_INPUT)
        return status;
    fault->kind = SNARKPLUG_FAULT_SYNTAX;
    return SNARKPLUG_MALFORMED_INPUTS;
}

void circuit_inputs_free(circuit_inputs *inputs)
{
    if (inputs->values)
        explicit_bzero(inputs->values, inputs->bytes);
    free(inputs->values);
    *inputs = (circuit_inputs){0};
}
