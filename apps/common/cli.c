#include "apps/common/cli.h"

#include "apps/common/spellings.h"
#include "lib/base/parse.h"
#include "lib/base/process.h"
#include "lib/base/text.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    PLUGIN,
    DEVICE,
    MEMORY,
    THREADS,
    FALLBACK,
    LOG,
    VERBOSE,
    NO_VERIFY,
    JSON,
    HELP,
    SHARED_COUNT
};

enum {
    ALL_OPTIONS = SHARED_COUNT + MAX_COMMAND_OPTIONS,
    /* getopt answers with an option's position plus this, which no letter reaches. */
    FIRST_CODE = 256
};

static const cli_option shared[SHARED_COUNT] = {
    [PLUGIN] = {"plugin", "NAME", "auto (default), cuda, cpu, hip, reference, or a path"},
    [DEVICE] = {"device", "N[,N...]", "the devices to use, or all (default 0)"},
    [MEMORY] = {"memory", "SIZE", "each device's memory budget, such as 8G or 50%"},
    [THREADS] = {"threads", "N", "host threads (default: all that the process may use)"},
    [FALLBACK] = {"fallback", "WHEN", "auto turns to the CPU: never, start or always (default)"},
    [LOG] = {"log", "LEVEL", "off, error, warning (default), info or debug"},
    [VERBOSE] = {"verbose", NULL, "the same as --log info"},
    [NO_VERIFY] = {"no-verify", NULL, "do not verify each proof before writing it"},
    [JSON] = {"json", NULL, "print the result as JSON"},
    [HELP] = {"help", NULL, "show this text"},
};

static const char *const topic_titles[TOPIC_COUNT] = {
    [TOPIC_PROOFS] = "Proofs",
    [TOPIC_CIRCUITS] = "Circuits and witnesses",
    [TOPIC_POWERS_OF_TAU] = "Powers of tau (`ptau` is short for `powersoftau`)",
    [TOPIC_KEYS] = "Proving keys",
    [TOPIC_TOOLS] = "Files, plugins and devices",
};

static const char *program_name = "snarkplug";

static void say(const char *format, va_list values) __attribute__((format(printf, 1, 0)));
static void say(const char *format, va_list values)
{
    snarkplug_error line;
    error_set_values(&line, format, values);
    fprintf(stderr, "%s: %s\n", program_name, line.text);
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

static json_t *escaped_string(const char *text, unsigned flags)
{
    char *escaped = text_escaped(text, flags);
    json_t *value = json_string(escaped);
    free(escaped);
    return value;
}

json_t *cli_json_text(const char *text)
{
    return escaped_string(text, 0);
}

json_t *cli_json_path(const char *path)
{
    return escaped_string(path, ESCAPE_LOOKALIKES);
}

const char *cli_value(const cli_call *call, const char *name)
{
    for (int i = 0; i < MAX_COMMAND_OPTIONS && call->command->options[i].name; i++)
        if (strcmp(call->command->options[i].name, name) == 0)
            return call->values[i];
    return NULL;
}

bool cli_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

/* ---- Help -------------------------------------------------------------------------------- */

static void print_options(const char *title, const cli_option *options, int most)
{
    if (options->name)
        printf("\n%s:\n", title);
    for (const cli_option *o = options; o < options + most && o->name; o++) {
        const char *letter = snarkjs_option_letter(o->name);
        char form[64];
        snprintf(form, sizeof form, "%s%s%s--%s %s", letter ? "-" : "", letter ? letter : "",
                 letter ? ", " : "", o->name, o->value ? o->value : "");
        printf("  %-20s %s\n", form, o->help);
    }
}

static int print_command_help(const cli_command *command)
{
    print_usage(stdout, command);
    printf("\n%s\n", command->summary);
    const char *short_forms = snarkjs_short_forms(command->name), *aliases = command->aliases;
    if (short_forms || aliases)
        printf("\nAlso spelled: %s%s%s\n", short_forms ? short_forms : "",
               short_forms && aliases ? ", " : "", aliases ? aliases : "");
    const char *label = "\nDefault files:";
    for (int i = command->min_operands; i < MAX_DEFAULT_OPERANDS && command->defaults[i]; i++) {
        printf("%s %s", label, command->defaults[i]);
        label = "";
    }
    if (!*label)
        putchar('\n');
    print_options("Options", command->options, MAX_COMMAND_OPTIONS);
    print_options("Shared options", shared, SHARED_COUNT);
    return EXIT_DONE;
}

/* Lists, by topic, the commands whose names start with the first `words` typed words. */
static void print_commands(FILE *stream, const cli_command *const *commands,
                           const typed_words *typed, int words)
{
    int width = 0;
    for (const cli_command *const *c = commands; *c; c++)
        if ((int)strlen((*c)->name) > width)
            width = (int)strlen((*c)->name);
    fprintf(stream, "usage: %s COMMAND [ARGUMENT...] [OPTION...]\n", program_name);
    for (cli_topic topic = 0; topic < TOPIC_COUNT; topic++) {
        bool titled = false;
        for (const cli_command *const *c = commands; *c; c++) {
            if ((*c)->topic != topic || spelling_common_words(typed, (*c)->name) < words)
                continue;
            if (!titled)
                fprintf(stream, "\n%s:\n", topic_titles[topic]);
            titled = true;
            fprintf(stream, "  %-*s  %s\n", width, (*c)->name, (*c)->summary);
        }
    }
    fprintf(stream, "\n`%s COMMAND --help` lists a command's arguments, options and short forms.\n",
            program_name);
}

/* ---- From the arguments to a command ----------------------------------------------------- */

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
                             .log_level = values[VERBOSE] ? SNARKPLUG_LOG_INFO : 0,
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

/* Fills getopt's list. An option that has a letter is listed a second time, under that letter. */
static void list_options(const cli_command *command, struct option *list)
{
    for (int i = 0; i < ALL_OPTIONS; i++) {
        const cli_option *o = i < SHARED_COUNT ? &shared[i] : &command->options[i - SHARED_COUNT];
        if (!o->name)
            return;
        const int takes = o->value ? required_argument : no_argument;
        const char *letter = snarkjs_option_letter(o->name);
        *list++ = (struct option){o->name, takes, NULL, FIRST_CODE + i};
        if (letter)
            *list++ = (struct option){letter, takes, NULL, FIRST_CODE + i};
    }
}

/* Reads the options and the operands, and runs the command. `argv` has lost the words of the
 * shortest spelling; `optional_words` more of a longer one follow. */
static int run_command(const cli_command *command, int optional_words, int argc, char **argv)
{
    struct option list[2 * ALL_OPTIONS + 1] = {0};
    list_options(command, list);
    const char *values[ALL_OPTIONS] = {0};
    cli_call call = {.command = command, .arguments = argv + 1, .argument_count = argc - 1};
    for (int code, index = 0; (code = getopt_long_only(argc, argv, ":h", list, &index)) != -1;) {
        if (code == 'h' || code == FIRST_CODE + HELP)
            return print_command_help(command);
        /* Messages leave out the value, which may be a ceremony's entropy. */
        const char *given = argv[optind - 1 - (optarg && optarg == argv[optind - 1])];
        const int length = (int)strcspn(given, "=");
        if (code == ':')
            return cli_misuse(&call, "%s needs a value", given);
        /* Only a name after two dashes may be shortened, or a stray -n would mean --no-verify. */
        const char *name = code < FIRST_CODE ? NULL : list[index].name;
        if (!name || (given[1] != '-' && length != 1 + (int)strlen(name)))
            return cli_misuse(&call, "unknown option %.*s%s", length, given,
                              given[length] ? "=..." : "");
        values[code - FIRST_CODE] = optarg ? optarg : "";
    }
    memcpy(call.values, values + SHARED_COUNT, sizeof call.values);

    /* In `ptau prepare phase2 out.ptau`, "phase2" can only be the name of the input. */
    if (argc - optind - optional_words >= command->min_operands)
        optind += optional_words;
    call.operands = (const char *const *)argv + optind;
    call.operand_count = argc - optind;
    if (call.operand_count < command->min_operands || call.operand_count > command->max_operands)
        return cli_misuse(&call, "too %s arguments",
                          call.operand_count < command->min_operands ? "few" : "many");
    const char *completed[MAX_DEFAULT_OPERANDS];
    if (call.operand_count < MAX_DEFAULT_OPERANDS) {
        memcpy(completed, command->defaults, sizeof completed);
        memcpy(completed, call.operands, (size_t)call.operand_count * sizeof *completed);
        call.operands = completed;
        while (call.operand_count < MAX_DEFAULT_OPERANDS && completed[call.operand_count])
            call.operand_count++;
    }

    snarkplug_error error;
    const snarkplug_status status = apply_shared(&call, values, &error);
    return status == SNARKPLUG_OK ? command->run(&call) : cli_finish(status, &error);
}

static bool asks_for_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

/* For words that are no command of ours: says so, and lists the commands that start like them. */
static int suggest_commands(const cli_command *const *commands, const typed_words *typed, int argc,
                            char **argv)
{
    int known = 0;
    for (const cli_command *const *c = commands; *c; c++) {
        const int common = spelling_common_words(typed, (*c)->name);
        known = common > known ? common : known;
    }
    if (argc > 1 && known == typed->count && asks_for_help(argv[argc - 1])) {
        print_commands(stdout, commands, typed, known);
        return EXIT_DONE;
    }
    snarkplug_error name = {""};
    for (int i = 0; i <= known && i < typed->count; i++)
        error_set(&name, "%s%s%s", name.text, i ? " " : "", typed->words[i]);
    if (argc > 1 && argv[1][0] == '-' && known == 0)
        cli_say("%.*s: options follow the command", (int)strcspn(argv[1], "="), argv[1]);
    else if (argc > 1)
        cli_say("%s command \"%s\"", known == typed->count ? "incomplete" : "unknown", name.text);
    print_commands(stderr, commands, typed, known);
    return EXIT_ERROR;
}

static int dispatch(const cli_command *const *commands, int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "--version") == 0) {
        printf("%s " SNARKPLUG_VERSION "\n", program_name);
        return EXIT_DONE;
    }
    /* As in snarkjs, an option of one word may stand before or among the command's words. */
    const bool help = argc > 1 && (asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0);
    typed_words typed = {0};
    for (int i = 1 + help; i < argc && typed.count < MAX_COMMAND_WORDS; i++)
        if (argv[i][0] != '-')
            typed.words[typed.count++] = argv[i];

    /* The spelling that takes the most words wins. */
    const cli_command *command = NULL;
    spelling_match best = {0};
    for (const cli_command *const *c = commands; *c; c++) {
        const spelling_match match = spelling_find(&typed, (*c)->name, (*c)->aliases);
        if (match.most > best.most) {
            command = *c;
            best = match;
        }
    }
    if (help && command)
        return print_command_help(command);
    if (help) {
        print_commands(stdout, commands, &typed, 0);
        return EXIT_DONE;
    }
    int snarkjs_words;
    const char *lacking = snarkjs_command_typed(&typed, &snarkjs_words);
    if (snarkjs_words > best.most) {
        cli_say("snarkjs's command \"%s\" is not part of %s", lacking, program_name);
        return EXIT_ERROR;
    }
    if (!command)
        return suggest_commands(commands, &typed, argc, argv);

    int kept = 1;
    for (int i = 1, word = 0; i < argc; i++) {
        if (word < best.fewest && argv[i] == typed.words[word])
            word++;
        else
            argv[kept++] = argv[i];
    }
    return run_command(command, best.most - best.fewest, kept, argv);
}

int cli_main(const char *program, const cli_command *const *commands, int argc, char **argv)
{
    program_name = program;
    process_prepare();
    return cli_flush(dispatch(commands, argc, argv));
}

int cli_flush(int status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    cli_say("cannot write to standard output");
    return EXIT_ERROR;
}
