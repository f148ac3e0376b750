/* The words that name a command on the command line, which are snarkjs's where it has the command.
 *
 * A spelling is up to three words, such as "zkey export verificationkey" or "zkev". Words match in
 * any letter case, and "ptau" stands for "powersoftau". */
#ifndef APPS_COMMON_SPELLINGS_H
#define APPS_COMMON_SPELLINGS_H

#include <stddef.h>

enum { MAX_COMMAND_WORDS = 3 };

/* The first arguments that are not options. */
typedef struct typed_words {
    const char *words[MAX_COMMAND_WORDS];
    int count;
} typed_words;

/* How many typed words spell a command; both 0 if they do not. The two differ where one spelling
 * starts another, as "zkey verify" starts "zkey verify r1cs". */
typedef struct spelling_match {
    int fewest, most;
} spelling_match;

/* Tries `name`, snarkjs's short forms of it, and `aliases`, which are split by ", " or NULL. */
spelling_match spelling_find(const typed_words *typed, const char *name, const char *aliases);

/* How many words at the start of `name` were typed. */
int spelling_common_words(const typed_words *typed, const char *name);

/* snarkjs's other spellings of its command `name`, split by ", "; NULL if it has no such command.
 */
const char *snarkjs_short_forms(const char *name);

/* The full name of the snarkjs command that takes the most typed words, and their count in
 * `*words`. NULL and 0 if there is none. */
const char *snarkjs_command_typed(const typed_words *typed, int *words);

/* The letter that snarkjs accepts for an option, such as "n" for "name"; or NULL. */
const char *snarkjs_option_letter(const char *option);

#endif
