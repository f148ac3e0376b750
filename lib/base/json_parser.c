#include "lib/base/json_parser.h"

#include "lib/base/utf8.h"

#include <string.h>

/* The letters that may follow a backslash, apart from u, and what they stand for. */
static const char escape_letters[8] = {'"', '\\', '/', 'b', 'f', 'n', 'r', 't'};
static const char escape_meanings[8] = {'"', '\\', '/', '\b', '\f', '\n', '\r', '\t'};

/* The next byte, or -1 at the end. */
static int peek(const json_cursor *c)
{
    return c->at < c->end ? (uint8_t)*c->at : -1;
}

static bool take(json_cursor *c, int byte)
{
    const bool found = peek(c) == byte;
    c->at += found;
    return found;
}

static bool take_word(json_cursor *c, const char *word)
{
    const size_t length = strlen(word);
    const bool found = (size_t)(c->end - c->at) >= length && memcmp(c->at, word, length) == 0;
    c->at += found ? length : 0;
    return found;
}

static bool is_digit(int byte)
{
    return byte >= '0' && byte <= '9';
}

static bool take_digits(json_cursor *c)
{
    const char *start = c->at;
    while (is_digit(peek(c)))
        c->at++;
    return c->at > start;
}

/* The four hexadecimal digits after \u. */
static bool take_code_unit(json_cursor *c, uint32_t *unit)
{
    *unit = 0;
    for (int i = 0; i < 4; i++, c->at++) {
        const int byte = peek(c), lower = byte | ' ';
        if (!is_digit(byte) && (lower < 'a' || lower > 'f'))
            return false;
        *unit = *unit << 4 | (uint32_t)(is_digit(byte) ? byte - '0' : lower - 'a' + 10);
    }
    return true;
}

/* What follows a backslash. */
static bool take_escape(json_cursor *c, uint32_t *unit)
{
    const char *letter = memchr(escape_letters, peek(c), sizeof escape_letters);
    if (!letter)
        return take(c, 'u') && take_code_unit(c, unit);
    *unit = (uint32_t)escape_meanings[letter - escape_letters];
    c->at++;
    return true;
}

static bool is_space(int byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

static void skip_space(json_cursor *c)
{
    while (is_space(peek(c)))
        c->at++;
}

/* ---- The grammar. Each check returns NULL, or the fault at which the cursor stopped. ------ */

/* After the opening quote. */
static const char *check_string(json_cursor *c)
{
    for (;;) {
        const int byte = peek(c);
        uint32_t code = 0;
        if (byte < ' ')
            return "a line end or control character in a string";
        if (byte >= 0x80) {
            const size_t length = utf8_read(c->at, (size_t)(c->end - c->at), &code);
            if (length == 0)
                return "a string that is not UTF-8";
            c->at += length;
            continue;
        }
        c->at++;
        if (byte == '"')
            return NULL;
        if (byte == '\\' && !take_escape(c, &code))
            return "an unknown escape in a string";
    }
}

static const char *check_number(json_cursor *c)
{
    take(c, '-');
    if (take(c, '0') ? is_digit(peek(c)) : !take_digits(c))
        return "a malformed number";
    if (take(c, '.') && !take_digits(c))
        return "a malformed number";
    if (!take(c, 'e') && !take(c, 'E'))
        return NULL;
    if (!take(c, '+'))
        take(c, '-');
    return take_digits(c) ? NULL : "a malformed number";
}

static const char *check_scalar(json_cursor *c)
{
    if (take(c, '"'))
        return check_string(c);
    if (peek(c) == '-' || is_digit(peek(c)))
        return check_number(c);
    const bool literal = take_word(c, "true") || take_word(c, "false") || take_word(c, "null");
    return literal ? NULL : "expected a value";
}

static const char *check_key(json_cursor *c)
{
    skip_space(c);
    const char *fault = take(c, '"') ? check_string(c) : "expected a name in double quotes";
    if (fault)
        return fault;
    skip_space(c);
    return take(c, ':') ? NULL : "expected ':'";
}

/* Each turn of the loop reads one item: it either opens a container, or reads a scalar or an empty
 * container and then closes all that end there. `closer[d]` is the bracket that ends level d. */
static const char *check_value(json_cursor *c)
{
    char closer[MAX_JSON_DEPTH + 1] = {0};
    for (size_t depth = 0;;) {
        const char *fault = closer[depth] == '}' ? check_key(c) : NULL;
        if (fault)
            return fault;
        skip_space(c);
        const int first = peek(c);
        if (first == '[' || first == '{') {
            if (depth == MAX_JSON_DEPTH)
                return "arrays and objects are nested too deeply";
            closer[++depth] = first == '[' ? ']' : '}';
            c->at++;
            skip_space(c);
            if (peek(c) != closer[depth])
                continue;
        } else {
            fault = check_scalar(c);
            if (fault)
                return fault;
        }
        for (;; depth--) {
            if (depth == 0)
                return NULL;
            skip_space(c);
            if (!take(c, closer[depth]))
                break;
        }
        if (!take(c, ','))
            return closer[depth] == ']' ? "expected ',' or ']'" : "expected ',' or '}'";
    }
}

/* A better name for the fault at the cursor, where it is a habit from another language. */
static const char *explain_fault(json_cursor c, const char *start, const char *fault)
{
    const char *before = c.at;
    while (before > start && is_space(before[-1]))
        before--;
    if (c.at == c.end)
        return "the text ends too early";
    if ((peek(&c) == ']' || peek(&c) == '}') && before > start && before[-1] == ',')
        return "a comma after the last item";
    if (take_word(&c, "//") || take_word(&c, "/*") || take(&c, '#'))
        return "a comment, which JSON does not allow";
    if (take_word(&c, "NaN") || take_word(&c, "Infinity"))
        return "NaN or Infinity, which JSON does not allow";
    if (take_word(&c, "```"))
        return "a Markdown code fence";
    return take(&c, '\'') ? "a single quote where JSON takes a double one" : fault;
}

static snarkplug_status refuse_at(const char *start, const char *at, const char *fault,
                                  const char *name, snarkplug_error *error)
{
    size_t line = 1, column = 1;
    for (const char *byte = start; byte < at; byte++) {
        line += *byte == '\n';
        column = *byte == '\n' ? 1 : column + ((*byte & 0xc0) != 0x80);
    }
    return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: not valid JSON: line %zu, column %zu: %s", name,
                line, column, fault);
}

static json_kind kind_starting_with(int byte)
{
    switch (byte) {
    case '"':
        return JSON_KIND_STRING;
    case '[':
        return JSON_KIND_ARRAY;
    case '{':
        return JSON_KIND_OBJECT;
    case 't':
        return JSON_KIND_TRUE;
    case 'f':
        return JSON_KIND_FALSE;
    case 'n':
        return JSON_KIND_NULL;
    default:
        return JSON_KIND_NUMBER;
    }
}

/* The value that is written from `start` to `end`. */
static json_value value_between(json_kind kind, const char *start, const char *end)
{
    const size_t size = (size_t)(end - start);
    return kind == JSON_KIND_STRING && size >= 2 ? (json_value){kind, start + 1, size - 2}
                                                 : (json_value){kind, start, size};
}

snarkplug_status json_parse(json_value *root, const void *text, size_t size, const char *name,
                            snarkplug_error *error)
{
    *root = (json_value){0};
    json_cursor c = {text, (const char *)text + size};
    if (take_word(&c, "\xff\xfe") || take_word(&c, "\xfe\xff"))
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: the JSON is in UTF-16; save it as UTF-8",
                    name);
    take_word(&c, "\xef\xbb\xbf");
    const char *first_line = c.at;
    skip_space(&c);
    const char *start = c.at;
    const json_kind kind = kind_starting_with(peek(&c));
    const char *fault = check_value(&c);
    if (fault)
        return refuse_at(first_line, c.at, explain_fault(c, start, fault), name, error);
    const char *end = c.at;
    while (is_space(peek(&c)) || peek(&c) == '\0')
        c.at++;
    if (c.at < c.end)
        return refuse_at(first_line, c.at, "more text follows the value", name, error);
    *root = value_between(kind, start, end);
    return SNARKPLUG_OK;
}

const char *json_kind_text(json_kind kind)
{
    static const char *const texts[] = {
        [JSON_KIND_ABSENT] = "nothing",  [JSON_KIND_NULL] = "null",
        [JSON_KIND_FALSE] = "false",     [JSON_KIND_TRUE] = "true",
        [JSON_KIND_NUMBER] = "a number", [JSON_KIND_STRING] = "a string",
        [JSON_KIND_ARRAY] = "an array",  [JSON_KIND_OBJECT] = "an object"};
    return texts[kind];
}

/* ---- Walking over checked text ----------------------------------------------------------- */

/* After the opening quote. A quote ends the string unless an odd run of backslashes precedes it. */
static void skip_string(json_cursor *c)
{
    for (size_t backslashes = 1; backslashes % 2;) {
        const char *from = c->at, *quote = memchr(from, '"', (size_t)(c->end - from));
        c->at = quote ? quote + 1 : c->end;
        for (backslashes = 0; quote && quote > from && quote[-1] == '\\'; quote--)
            backslashes++;
    }
}

/* After the opening bracket. */
static void skip_container(json_cursor *c)
{
    for (size_t depth = 1; depth > 0 && c->at < c->end;) {
        const char byte = *c->at++;
        if (byte == '"')
            skip_string(c);
        depth += byte == '[' || byte == '{';
        depth -= byte == ']' || byte == '}';
    }
}

static bool separates_values(int byte)
{
    return is_space(byte) || byte == ',' || byte == ':' || byte == ']';
}

json_cursor json_enter(json_value container)
{
    static const char nothing[] = "";
    const bool has_items = container.kind == JSON_KIND_ARRAY || container.kind == JSON_KIND_OBJECT;
    return has_items && container.size >= 2
               ? (json_cursor){container.text + 1, container.text + container.size - 1}
               : (json_cursor){nothing, nothing};
}

bool json_next_item(json_cursor *array, json_value *item)
{
    json_cursor c = *array;
    *item = (json_value){0};
    while (separates_values(peek(&c)))
        c.at++;
    if (c.at == c.end)
        return false;
    const char *start = c.at++;
    const json_kind kind = kind_starting_with(*start);
    if (kind == JSON_KIND_STRING)
        skip_string(&c);
    else if (kind == JSON_KIND_ARRAY || kind == JSON_KIND_OBJECT)
        skip_container(&c);
    else
        while (c.at < c.end && !separates_values(*c.at))
            c.at++;
    *item = value_between(kind, start, c.at);
    *array = c;
    return true;
}

bool json_next_member(json_cursor *object, json_value *key, json_value *value)
{
    json_next_item(object, key);
    return json_next_item(object, value);
}

bool json_next_leaf(json_cursor *array, json_value *leaf)
{
    while (peek(array) == '[' || separates_values(peek(array)))
        array->at++;
    return json_next_item(array, leaf);
}

size_t json_count_items(json_value array)
{
    size_t count = 0;
    json_value item;
    json_cursor items = json_enter(array);
    while (array.kind == JSON_KIND_ARRAY && json_next_item(&items, &item))
        count++;
    return count;
}

const char *json_find_members(json_value object, const char *const *keys, size_t count,
                              json_value *values)
{
    memset(values, 0, count * sizeof *values);
    const char *repeated = NULL;
    json_value key, value;
    json_cursor members = json_enter(object);
    while (object.kind == JSON_KIND_OBJECT && json_next_member(&members, &key, &value))
        for (size_t i = 0; i < count; i++) {
            if (!json_text_is(key, keys[i]))
                continue;
            repeated = values[i].kind == JSON_KIND_ABSENT ? repeated : keys[i];
            values[i] = value;
        }
    return repeated;
}

/* Takes one byte or escape off the front of a string, and gives the bytes that it stands for. A
 * code past U+FFFF is written as two escapes, from D800 to DBFF and from DC00 to DFFF. */
static size_t take_character(json_cursor *c, char bytes[MAX_UTF8_BYTES])
{
    uint32_t code = 0, low = 0;
    bytes[0] = *c->at++;
    if (bytes[0] != '\\' || !take_escape(c, &code))
        return 1;
    json_cursor ahead = *c;
    if (code >> 10 == 0xd800 >> 10 && take_word(&ahead, "\\u") && take_code_unit(&ahead, &low) &&
        low >> 10 == 0xdc00 >> 10) {
        code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
        *c = ahead;
    }
    return utf8_write(bytes, code >= 0xd800 && code < 0xe000 ? 0xfffd : code);
}

size_t json_copy_text(json_value value, char *buffer, size_t capacity)
{
    const char *text = value.text ? value.text : "";
    size_t length = 0;
    if (value.kind != JSON_KIND_STRING || !memchr(text, '\\', value.size)) {
        length = value.size;
        memcpy(buffer, text, length < capacity ? length : capacity);
    } else {
        for (json_cursor c = {text, text + value.size}; c.at < c.end;) {
            char bytes[MAX_UTF8_BYTES];
            const size_t count = take_character(&c, bytes);
            for (size_t i = 0; i < count; i++, length++)
                if (length < capacity)
                    buffer[length] = bytes[i];
        }
    }
    buffer[length < capacity ? length : capacity - 1] = '\0';
    return length;
}

bool json_text_is(json_value value, const char *text)
{
    if (value.kind != JSON_KIND_STRING)
        return false;
    for (json_cursor c = {value.text, value.text + value.size}; c.at < c.end;) {
        char bytes[MAX_UTF8_BYTES];
        const size_t count = take_character(&c, bytes);
        for (size_t i = 0; i < count; i++, text++)
            if (!*text || *text != bytes[i])
                return false;
    }
    return !*text;
}
