/* The bearer token. Only its hash is kept, so a comparison takes the same time whatever the token
 * is, and however long. */
#ifndef APPS_SERVER_TOKEN_H
#define APPS_SERVER_TOKEN_H

#include "lib/base/error.h"

#include <stdbool.h>

typedef struct bearer_token {
    uint8_t hash[32];
} bearer_token;

/* Reads a file of one word, with any white space around it. A failure leaves `token` as it was. */
snarkplug_status token_read(bearer_token *token, const char *path, snarkplug_error *error);

/* `authorization` is the header's value, or NULL. */
bool token_accepts(const bearer_token *token, const char *authorization);

#endif
