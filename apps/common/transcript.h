/* Showing a ceremony's hashes, which people publish and compare. */
#ifndef APPS_COMMON_TRANSCRIPT_H
#define APPS_COMMON_TRANSCRIPT_H

#include "apps/common/cli.h"

#include <snarkplug_ceremony.h>

/* As snarkjs prints a hash: a title, and then four lines of four groups of digits. */
void print_hash(const char *title, const uint8_t *hash);

/* Every contribution with its name, hashes and beacon, the newest first, in snarkjs's words. */
void print_contributions(const snarkplug_transcript *transcript);

json_t *json_of_hash(const uint8_t *hash);

/* Adds the transcript's hashes to `object`, with the contributions as "history", the oldest first.
 */
void json_add_transcript(json_t *object, const snarkplug_transcript *transcript);

#endif
