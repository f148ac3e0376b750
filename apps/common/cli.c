#include "apps/common/cli.h"

#include "lib/base/parse.h"

#include <getopt.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { PLUGIN, DEVICE, MEMORY, THREADS, FALLBACK, LOG, NO_VERIFY, JSON, HELP, SHARED_COUNT };

/* getopt_long answers with an option's position plus this, which no letter reaches. */
enum { FIRST_CODE = 256 };

static const cli_option shared[SHARED_COUNT] = {
    [PLUGIN] = {"plugin", "NAME", "auto (default), cuda, cpu, reference, or a path"},
    [DEVICE] = {"device", "N[,N...]", "the devices to use, or all (default 0)"},
    [MEMORY] = {"memory", "SIZE", "each device's memory budget, such as 8G or 50%"},
    [THREADS] = {"threads", "N", "host threads (default: all that the process may use)"},
    [FALLBACK] = {"fallback", "WHEN", "auto turns to the CPU: never, start or always (default)"},
    [LOG] = {"log", "LEVEL", "off, error, warning (default), info or debug"},
    [NO_VERIFY] = {"no-verify", NULL, "do not verify each proof before writing it"},
    [JSON] = {"json", NULL, "print the result as JSON"},
    [HELP] = {"help", NULL, "show this text"},
};

static const char *program_name = "snarkplug";

static void say(const char *format, va_list values) __attribute__((format(printf, 1, 0)));
static void say(const char *format, va_list values)
{
    char line[2 * sizeof(snarkplug_error)];
    vsnprintf(line, sizeof line, format, values);
    fprintf(stderr, "%s: %s\n", program_name, line);
}

void cli_say(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say(format, values);
    va_end(values);
}

static void print_usage(FILE *stream, const cli_command *command)
{
    const char *label = "usage:";
    for (const char *form = command->usage; form; label = "") {
        const char *end = strchrnul(form, '\n');
        fprintf(stream, "%6s %s %s %.*s\n", label, program_name, command->name, (int)(end - form),
                form);
        form = *end ? end + 1 : NULL;
    }
}

int cli_misuse(const cli_call *call, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say(format, values);
    va_end(values);
    print_usage(stderr, call->command);
    return EXIT_ERROR;
}

int cli_finish(snarkplug_status status, const snarkplug_error *error)
{
    if (status == SNARKPLUG_OK)
        return EXIT_DONE;
    cli_say("%s", error->text);
    return status == SNARKPLUG_INVALID_PROOF ? EXIT_INVALID : EXIT_ERROR;
}

void cli_print_json(json_t *value)
{
    flockfile(stdout);
    json_dumpf(value, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
    fflush(stdout);
    funlockfile(stdout);
    json_decref(value);
}

json_t *cli_json_text(const char *text)
{
    json_t *value = json_string(text);
    char *ascii = value ? NULL : strdup(text);
    if (!ascii)
        return value;
    for (char *c = ascii; *c; c++)
        if (*c & 0x80)
            *c = '?';
    value = json_string(ascii);
    free(ascii);
    return value;
}

const char *cli_value(const cli_call *call, const char *name)
{
    for (int i = 0; i < MAX_COMMAND_OPTIONS && call->command->options[i].name; i++)
        if (strcmp(call->command->options[i].name, name) == 0)
            return call->values[i];
    return NULL;
}

static void print_options(const cli_option *options, int most)
{
    for (const cli_option *o = options; o < options + most && o->name; o++) {
        char form[64];
        snprintf(form, sizeof form, "--%s %s", o->name, o->value ? o->value : "");
        printf("  %-20s %s\n", form, o->help);
    }
}

static int print_command_help(const cli_command *command)
{
    print_usage(stdout, command);
    printf("\n%s\n\nOptions:\n", command->summary);
    print_options(command->options, MAX_COMMAND_OPTIONS);
    print_options(shared, SHARED_COUNT);
    return EXIT_DONE;
}

static void print_commands(FILE *stream, const cli_command *const *commands)
{
    fprintf(stream, "usage: %s COMMAND [ARGUMENT...] [OPTION...]\n\nCommands:\n", program_name);
    for (; *commands; commands++)
        fprintf(stream, "  %-14s %s\n", (*commands)->name, (*commands)->summary);
    fprintf(stream, "\n`%s COMMAND --help` lists a command's arguments and options.\n",
            program_name);
}

static void log_line(void *user, uint32_t level, const char *line)
{
    (void)user;
    (void)level;
    cli_say("%s", line);
}

static snarkplug_status apply_shared(cli_call *call, const char *const *values,
                                     snarkplug_error *error)
{
    snarkplug_options *o = &call->options;
    *o = (snarkplug_options){.size = sizeof *o,
                             .plugin = values[PLUGIN],
                             .devices = values[DEVICE],
                             .memory = values[MEMORY],
                             .verify = values[NO_VERIFY] ? SNARKPLUG_VERIFY_OFF : 0,
                             .log = log_line,
                             .flags = SNARKPLUG_ENGINE_CATCH_SIGBUS};
    call->json = values[JSON] != NULL;
    uint64_t threads = 0;
    if (values[THREADS])
        TRY(parse_count("--threads", values[THREADS], 0, MAX_THREADS, &threads, error));
    o->threads = (uint32_t)threads;
    if (values[FALLBACK])
        TRY(parse_fallback("--fallback", values[FALLBACK], &o->fallback, error));
    return values[LOG] ? parse_log_level("--log", values[LOG], &o->log_level, error) : SNARKPLUG_OK;
}

static void list_options(const cli_command *command, struct option *list)
{
    for (int i = 0; i < SHARED_COUNT + MAX_COMMAND_OPTIONS; i++) {
        const cli_option *o = i < SHARED_COUNT ? &shared[i] : &command->options[i - SHARED_COUNT];
        list[i] = (struct option){o->name, o->value ? required_argument : no_argument, NULL,
                                  FIRST_CODE + i};
    }
}

/* argv[0] is the last word of the command's name. */
static int run_command(const cli_command *command, int argc, char **argv)
{
    struct option list[SHARED_COUNT + MAX_COMMAND_OPTIONS + 1] = {0};
    list_options(command, list);
    const char *values[SHARED_COUNT + MAX_COMMAND_OPTIONS] = {0};
    cli_call call = {.command = command};
    for (int code; (code = getopt_long(argc, argv, ":h", list, NULL)) != -1;) {
        if (code == 'h' || code == FIRST_CODE + HELP)
            return print_command_help(command);
        if (code == ':')
            return cli_misuse(&call, "%s needs a value", argv[optind - 1]);
        if (code < FIRST_CODE && optopt > 0 && optopt < FIRST_CODE)
            return cli_misuse(&call, "unknown option -%c", optopt);
        if (code < FIRST_CODE)
            return cli_misuse(&call, "unknown option %s", argv[optind - 1]);
        values[code - FIRST_CODE] = optarg ? optarg : "";
    }
    memcpy(call.values, values + SHARED_COUNT, sizeof call.values);
    call.operands = argv + optind;
    call.operand_count = argc - optind;
    if (call.operand_count < command->min_operands || call.operand_count > command->max_operands)
        return cli_misuse(&call, "too %s arguments",
                          call.operand_count < command->min_operands ? "few" : "many");
    snarkplug_error error;
    const snarkplug_status status = apply_shared(&call, values, &error);
    return status == SNARKPLUG_OK ? command->run(&call) : cli_finish(status, &error);
}

/* How many arguments spell the command's name; 0 if they do not. */
static int words_matched(const char *name, int argc, char **argv)
{
    const char *space = strchr(name, ' ');
    if (!space)
        return strcmp(argv[1], name) == 0;
    const size_t length = (size_t)(space - name);
    const bool first = strlen(argv[1]) == length && strncmp(argv[1], name, length) == 0;
    return first && argc > 2 && strcmp(argv[2], space + 1) == 0 ? 2 : 0;
}

static int dispatch(const cli_command *const *commands, int argc, char **argv)
{
    if (argc < 2) {
        print_commands(stderr, commands);
        return EXIT_ERROR;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
        print_commands(stdout, commands);
        return EXIT_DONE;
    }
    if (!strcmp(argv[1], "--version")) {
        printf("%s " SNARKPLUG_VERSION "\n", program_name);
        return EXIT_DONE;
    }
    for (const cli_command *const *command = commands; *command; command++) {
        const int words = words_matched((*command)->name, argc, argv);
        if (words)
            return run_command(*command, argc - words, argv + words);
    }
    if (argv[1][0] == '-')
        cli_say("%s: options follow the command", argv[1]);
    else
        cli_say("unknown command \"%s\"", argv[1]);
    print_commands(stderr, commands);
    return EXIT_ERROR;
}

int cli_main(const char *program, const cli_command *const *commands, int argc, char **argv)
{
    program_name = program;
    /* A closed pipe or a file size limit is then a failed write, with a message. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    return cli_flush(dispatch(commands, argc, argv));
}

int cli_flush(int status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    cli_say("cannot write to standard output");
    return EXIT_ERROR;
}
