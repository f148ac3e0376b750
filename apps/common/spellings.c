#include "apps/common/spellings.h"

#include <stdbool.h>
#include <string.h>

/* Every command of snarkjs 0.7. A command of ours that has one of these names answers to its short
 * forms too, and the others are refused by name. Two of snarkjs's older spellings are left out:
 * `verify` is a command of our own, and `proof` is more likely a slip for `prove`. */
static const struct {
    const char *name;
    const char *short_forms;
} snarkjs_commands[] = {
    {"fflonk fullprove", "fff"},
    {"fflonk prove", "ffp"},
    {"fflonk setup", "ffs"},
    {"fflonk verify", "ffv"},
    {"file info", "fi"},
    {"groth16 fullprove", "g16f, g16i"},
    {"groth16 prove", "g16p, zpw, zksnark proof"},
    {"groth16 setup", "g16s, zkn, zkey new"},
    {"groth16 verify", "g16v"},
    {"plonk fullprove", "pkf"},
    {"plonk prove", "pkp"},
    {"plonk setup", "pks"},
    {"plonk verify", "pkv"},
    {"powersoftau beacon", "ptb"},
    {"powersoftau challenge contribute", "ptcc"},
    {"powersoftau contribute", "ptc"},
    {"powersoftau convert", "ptcv"},
    {"powersoftau export challenge", "ptec"},
    {"powersoftau export json", "ptej"},
    {"powersoftau import response", "ptir"},
    {"powersoftau new", "ptn"},
    {"powersoftau prepare phase2", "pt2"},
    {"powersoftau truncate", "ptt"},
    {"powersoftau verify", "ptv"},
    {"r1cs export json", "rej"},
    {"r1cs info", "ri, info"},
    {"r1cs print", "rp, print"},
    {"wtns calculate", "wc, calculatewitness"},
    {"wtns check", "wchk"},
    {"wtns debug", "wd"},
    {"wtns export json", "wej"},
    {"zkey beacon", "zkb"},
    {"zkey bellman contribute", "zkbc"},
    {"zkey contribute", "zkc"},
    {"zkey export bellman", "zkeb"},
    {"zkey export json", "zkej"},
    {"zkey export soliditycalldata", "zkesc, generatecall"},
    {"zkey export solidityverifier", "zkesv, generateverifier"},
    {"zkey export verificationkey", "zkev"},
    {"zkey import bellman", "zkib"},
    {"zkey verify init", "zkvi"},
    {"zkey verify r1cs", "zkv, zkvr, zkey verify"},
};

enum { SNARKJS_COMMANDS = sizeof snarkjs_commands / sizeof *snarkjs_commands };

/* Steps past the words of `*spelling` that were typed, and counts them. */
static int take_typed_words(const typed_words *typed, const char **spelling)
{
    int count = 0;
    for (; count < typed->count; count++) {
        const char *word = typed->words[count];
        if (strcasecmp(word, "ptau") == 0)
            word = "powersoftau";
        const size_t length = strcspn(*spelling, " ,");
        if (length == 0 || length != strlen(word) || strncasecmp(*spelling, word, length) != 0)
            break;
        *spelling += length + ((*spelling)[length] == ' ');
    }
    return count;
}

int spelling_common_words(const typed_words *typed, const char *name)
{
    return take_typed_words(typed, &name);
}

spelling_match spelling_find(const typed_words *typed, const char *name, const char *aliases)
{
    spelling_match match = {0};
    const char *const lists[] = {name, snarkjs_short_forms(name), aliases};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        for (const char *rest = lists[i]; rest; rest = strchr(rest, ',')) {
            rest += strspn(rest, ", ");
            const int words = take_typed_words(typed, &rest);
            const bool whole = *rest == '\0' || *rest == ',';
            if (whole && words > match.most)
                match.most = words;
            if (whole && (match.fewest == 0 || words < match.fewest))
                match.fewest = words;
        }
    }
    return match;
}

const char *snarkjs_short_forms(const char *name)
{
    for (size_t i = 0; i < SNARKJS_COMMANDS; i++)
        if (strcmp(snarkjs_commands[i].name, name) == 0)
            return snarkjs_commands[i].short_forms;
    return NULL;
}

const char *snarkjs_command_typed(const typed_words *typed, int *words)
{
    const char *name = NULL;
    *words = 0;
    for (size_t i = 0; i < SNARKJS_COMMANDS; i++) {
        const int matched = spelling_find(typed, snarkjs_commands[i].name, NULL).most;
        if (matched > *words) {
            name = snarkjs_commands[i].name;
            *words = matched;
        }
    }
    return name;
}

const char *snarkjs_option_letter(const char *option)
{
    static const char *const letters[][2] = {{"entropy", "e"}, {"name", "n"}, {"verbose", "v"}};
    for (size_t i = 0; i < sizeof letters / sizeof *letters; i++)
        if (strcmp(letters[i][0], option) == 0)
            return letters[i][1];
    return NULL;
}
