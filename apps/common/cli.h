/* The command line's frame: a table of commands, the shared options, messages and exit statuses.
 *
 * To add a command, define a `const cli_command` in a file of its own, declare it in the folder's
 * commands.h, and list it in apps/cli/main.c. If snarkjs has the command, give it snarkjs's full
 * name: its short forms then come from the table in spellings.c. */
#ifndef APPS_COMMON_CLI_H
#define APPS_COMMON_CLI_H

#include "lib/base/error.h"

#include <jansson.h>
#include <stdbool.h>

enum { EXIT_DONE = 0, EXIT_INVALID = 1, EXIT_ERROR = 2 };

enum { MAX_COMMAND_OPTIONS = 16, MAX_DEFAULT_OPERANDS = 5 };

/* The headings of the help, in their order. */
typedef enum cli_topic {
    TOPIC_PROOFS,
    TOPIC_CIRCUITS,
    TOPIC_POWERS_OF_TAU,
    TOPIC_KEYS,
    TOPIC_TOOLS,
    TOPIC_COUNT
} cli_topic;

/* An option may be written --name VALUE, --name=VALUE or -name=VALUE. Options called "name" and
 * "entropy" also answer to snarkjs's -n and -e. */
typedef struct cli_option {
    const char *name;  /* Without the dashes. */
    const char *value; /* For the help, such as "DIR"; NULL for a flag that takes none. */
    const char *help;
} cli_option;

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name;    /* Up to three words, such as "powersoftau prepare phase2". */
    const char *aliases; /* Spellings that snarkjs does not have, split by ", "; or NULL. */
    cli_topic topic;
    const char *usage;   /* What follows the name; one form to a line. */
    const char *summary; /* At most 68 characters, so that the help fits 100 columns. */
    cli_option options[MAX_COMMAND_OPTIONS]; /* Its own, beside the shared ones. */
    int min_operands;
    int max_operands;
    /* By position, the operands that stand in for those left out. `run` sees them as if given. */
    const char *defaults[MAX_DEFAULT_OPERANDS];
    int (*run)(const cli_call *call); /* Returns an EXIT_ status. */
} cli_command;

struct cli_call {
    const cli_command *command;
    const char *const *operands;
    int operand_count;
    char *const *arguments; /* The options and operands as they were typed, for another program. */
    int argument_count;
    snarkplug_options options; /* From the shared flags, for snarkplug_engine_open. */
    bool json;
    const char *values[MAX_COMMAND_OPTIONS]; /* Read them with cli_value. */
};

/* Runs the command that the arguments name. `commands` ends in NULL. */
int cli_main(const char *program, const cli_command *const *commands, int argc, char **argv);

/* The value of one of the command's own options: "" for a flag, NULL if it was not given. */
const char *cli_value(const cli_call *call, const char *name);

/* Whether `path` ends in `extension`, such as ".wasm", in any letter case. */
bool cli_has_extension(const char *path, const char *extension);

/* Prints "PROGRAM: " and a line to standard error, with its control characters escaped. */
void cli_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Says what is wrong with the arguments, shows the usage, and returns EXIT_ERROR. */
int cli_misuse(const cli_call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The exit status for `status`. Says the error, unless there is none. */
int cli_finish(snarkplug_status status, const snarkplug_error *error);

/* Flushes standard output, and gives `status` or, if that fails, EXIT_ERROR. */
int cli_flush(int status);

/* Prints `value` as one line of standard output, and releases it. */
void cli_print_json(json_t *value);

/* JSON strings for a message and for a path. A byte that is not UTF-8 is written as \xNN, and two
 * paths never give the same string. */
json_t *cli_json_text(const char *text);
json_t *cli_json_path(const char *path);

#endif
