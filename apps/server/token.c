#include "apps/server/token.h"

#include "lib/base/input.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

enum { MAX_TOKEN_FILE_BYTES = 4096 };

/* Hashes a text without the white space around it. False unless that is one word of ASCII. */
static bool hash_word(uint8_t *hash, const uint8_t *text, size_t size)
{
    for (; size > 0 && isspace(text[0]); size--)
        text++;
    while (size > 0 && isspace(text[size - 1]))
        size--;
    for (size_t i = 0; i < size; i++)
        if (!isgraph(text[i]))
            return false;
    return size > 0 && crypto_hash_sha256(hash, text, size) == 0;
}

snarkplug_status token_read(bearer_token *token, const char *path, snarkplug_error *error)
{
    input_file file = {0};
    snarkplug_status status =
        input_open_with(&file, &(snarkplug_source){.path = path}, "the token",
                        (input_rules){.limit = MAX_TOKEN_FILE_BYTES, .copy = true}, error);
    if (status == SNARKPLUG_OK) {
        const size_t mark = file.size >= 3 && memcmp(file.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        if (file.size == 0 || !hash_word(token->hash, file.data + mark, file.size - mark))
            status = FAIL(error, SNARKPLUG_BAD_INPUT,
                          "%s: expected a token, which is one word of printable ASCII", path);
    }
    input_close(&file);
    return status;
}

bool token_accepts(const bearer_token *token, const char *authorization)
{
    static const char scheme[] = "Bearer ";
    if (!authorization || strncasecmp(authorization, scheme, strlen(scheme)) != 0)
        return false;
    const char *word = authorization + strlen(scheme);
    bearer_token given;
    return hash_word(given.hash, (const uint8_t *)word, strlen(word)) &&
           crypto_verify_32(given.hash, token->hash) == 0;
}
