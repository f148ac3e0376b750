#include "apps/common/transcript.h"

#include "lib/base/text.h"

enum { GROUP_BYTES = 4, LINE_BYTES = 16, MAX_TEXT_BYTES = 255 };

typedef struct hex_text {
    char digits[2 * MAX_TEXT_BYTES + 1];
} hex_text;

static hex_text hex_of(const uint8_t *bytes, size_t count)
{
    hex_text text = {""};
    for (size_t i = 0; i < count; i++)
        snprintf(text.digits + 2 * i, 3, "%02x", bytes[i]);
    return text;
}

void print_hash(const char *title, const uint8_t *hash)
{
    fputs(title, stdout);
    for (size_t i = 0; i < SNARKPLUG_HASH_BYTES; i += GROUP_BYTES)
        printf("%s%s", i % LINE_BYTES ? " " : "\n\t\t", hex_of(hash + i, GROUP_BYTES).digits);
    putchar('\n');
}

void print_contributions(const snarkplug_transcript *transcript)
{
    const bool in_key = transcript->kind == SNARKPLUG_KIND_ZKEY;
    const char *rule = in_key ? "-------------------------"
                              : "-----------------------------------------------------";
    for (size_t i = transcript->contribution_count; i-- > 0;) {
        const snarkplug_contribution *c = transcript->contributions[i];
        /* A name is anyone's text, and must not pass for further lines of the report. */
        char name[4 * MAX_TEXT_BYTES + 1];
        text_escape(name, sizeof name, c->name, ESCAPE_CONTROLS);
        puts(rule);
        if (in_key) {
            printf("contribution #%zu %s", i + 1, name);
            print_hash(":", c->hash);
        } else {
            const uint8_t *challenge =
                i ? transcript->contributions[i - 1]->next_challenge : transcript->first_challenge;
            printf("Contribution #%zu: %s\n", i + 1, name);
            print_hash("Next Challenge: ", c->next_challenge);
            print_hash("Response Hash:", c->hash);
            if (challenge)
                print_hash("Challenge Answered:", challenge);
        }
        if (c->beacon)
            printf("Beacon generator: %s\nBeacon iterations Exp: %u\n",
                   hex_of(c->beacon, c->beacon_bytes).digits, c->beacon_exponent);
    }
    puts(rule);
}

json_t *json_of_hash(const uint8_t *hash)
{
    return json_string(hex_of(hash, SNARKPLUG_HASH_BYTES).digits);
}

static json_t *json_of_contribution(const snarkplug_contribution *c, size_t number)
{
    json_t *object = json_pack("{sI so so}", "number", (json_int_t)number, "name",
                               cli_json_text(c->name), "hash", json_of_hash(c->hash));
    if (c->next_challenge)
        json_object_set_new(object, "next_challenge", json_of_hash(c->next_challenge));
    if (c->beacon) {
        json_object_set_new(object, "beacon",
                            json_string(hex_of(c->beacon, c->beacon_bytes).digits));
        json_object_set_new(object, "beacon_exponent", json_integer(c->beacon_exponent));
    }
    return object;
}

void json_add_transcript(json_t *object, const snarkplug_transcript *transcript)
{
    if (transcript->circuit_hash)
        json_object_set_new(object, "circuit_hash", json_of_hash(transcript->circuit_hash));
    if (transcript->first_challenge)
        json_object_set_new(object, "first_challenge", json_of_hash(transcript->first_challenge));
    if (transcript->points_hash)
        json_object_set_new(object, "points_hash", json_of_hash(transcript->points_hash));
    json_object_set_new(object, "secret_contributions",
                        json_integer(transcript->secret_contributions));
    json_t *history = json_array();
    for (size_t i = 0; i < transcript->contribution_count; i++)
        json_array_append_new(history, json_of_contribution(transcript->contributions[i], i + 1));
    json_object_set_new(object, "history", history);
}
