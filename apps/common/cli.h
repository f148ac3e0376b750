/* The command line's frame: a table of commands, the shared options, messages and exit statuses.
 *
 * A command is a `const cli_command` in a file of its own, listed in main.c. */
#ifndef APPS_COMMON_CLI_H
#define APPS_COMMON_CLI_H

#include "lib/base/error.h"

#include <jansson.h>
#include <stdbool.h>

enum { EXIT_DONE = 0, EXIT_INVALID = 1, EXIT_ERROR = 2 };

enum { MAX_COMMAND_OPTIONS = 16 };

typedef struct cli_option {
    const char *name;  /* Without the dashes. */
    const char *value; /* For the help, such as "DIR"; NULL for a flag that takes none. */
    const char *help;
} cli_option;

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name;  /* One word or two, such as "ptau prepare". */
    const char *usage; /* What follows the name; one form to a line. */
    const char *summary;
    cli_option options[MAX_COMMAND_OPTIONS]; /* Its own, beside the shared ones. */
    int min_operands;
    int max_operands;
    int (*run)(const cli_call *call); /* Returns an EXIT_ status. */
} cli_command;

struct cli_call {
    const cli_command *command;
    char **operands;
    int operand_count;
    snarkplug_options options; /* From the shared flags, for snarkplug_engine_open. */
    bool json;
    const char *values[MAX_COMMAND_OPTIONS]; /* Read them with cli_value. */
};

/* Runs the command that the arguments name. `commands` ends in NULL. */
int cli_main(const char *program, const cli_command *const *commands, int argc, char **argv);

/* The value of one of the command's own options: "" for a flag, NULL if it was not given. */
const char *cli_value(const cli_call *call, const char *name);

/* Prints "PROGRAM: " and a line to standard error. */
void cli_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Says what is wrong with the arguments, shows the usage, and returns EXIT_ERROR. */
int cli_misuse(const cli_call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The exit status for `status`. Says the error, unless there is none. */
int cli_finish(snarkplug_status status, const snarkplug_error *error);

/* Flushes standard output, and gives `status` or, if that fails, EXIT_ERROR. */
int cli_flush(int status);

/* Prints `value` as one line of standard output, and releases it. */
void cli_print_json(json_t *value);

/* A JSON string for a path or message, whose bytes need not be UTF-8. */
json_t *cli_json_text(const char *text);

#endif
