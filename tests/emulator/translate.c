#include "tests/emulator/translate.h"

#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

enum { MAX_WORDS = 600 };

static const char *const command[] = {UNIT_COMMAND};

typedef struct translation {
    char source[PATH_MAX], scan[PATH_MAX], draft[PATH_MAX], messages[PATH_MAX];
    const char *words[MAX_WORDS];
    size_t word_count;
} translation;

/* NULL for a file that is empty or cannot be read. */
static char *read_text(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    char *text = NULL;
    size_t capacity = 0;
    if (getdelim(&text, &capacity, '\0', file) < 0) {
        free(text);
        text = NULL;
    }
    fclose(file);
    return text;
}

static bool run_compiler(translation *t, const char *first, const char *second, const char *output)
{
    const char *const last[] = {first, second, t->source, "-o", output, NULL};
    memcpy(t->words + t->word_count, last, sizeof last);
    /* Not this process's environment, which may preload a sanitizer. */
    char *const environment[] = {"PATH=/usr/local/bin:/usr/bin:/bin", NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, t->messages,
                                     O_WRONLY | O_CREAT | O_TRUNC, 0644);
    pid_t child = 0;
    int status = 0;
    const bool ran = posix_spawn(&child, t->words[0], &actions, NULL, (char *const *)t->words,
                                 environment) == 0 &&
                     waitpid(child, &status, 0) == child;
    posix_spawn_file_actions_destroy(&actions);
    return ran && status == 0;
}

static bool line_holds(const char *line, size_t length, const char *part)
{
    return memmem(line, length, part, strlen(part)) != NULL;
}

/* Makes the two changes that no macro can. "extern __shared__" loses its second word, which means
 * "static" elsewhere. The loops of a PRODUCT get the pragma that this compiler heeds. */
static bool write_source(const char *path, const char *text)
{
    static const char shared[] = "extern __shared__", unroll[] = "#pragma unroll\n";
    FILE *file = fopen(path, "we");
    if (!file)
        return false;
    bool in_product = false;
    for (size_t length; *text; text += length) {
        length = strcspn(text, "\n");
        length += text[length] == '\n';
        if (line_holds(text, length, "PRODUCT"))
            in_product = true;
        else if (line_holds(text, length, "__forceinline__") || line_holds(text, length, "KERNEL"))
            in_product = false;
        if (strncmp(text, shared, strlen(shared)) == 0)
            fprintf(file, "extern%.*s", (int)(length - strlen(shared)), text + strlen(shared));
        else if (in_product && strncmp(text, unroll, strlen(unroll)) == 0)
            fputs("#pragma GCC unroll 32\n", file);
        else
            fwrite(text, 1, length, file);
    }
    fputs("\n#line 1 \"exports\"\n", file);
    return fclose(file) == 0;
}

static const char *closing_parenthesis(const char *inside)
{
    for (int depth = 1; *inside; inside++) {
        depth += (*inside == '(') - (*inside == ')');
        if (depth == 0)
            break;
    }
    return inside;
}

/* In the preprocessed text, each kernel's name follows EMULATOR_KERNEL(max_threads). */
static bool append_exports(const translation *t)
{
    static const char mark[] = "EMULATOR_KERNEL(";
    char *scanned = read_text(t->scan);
    FILE *file = scanned ? fopen(t->source, "ae") : NULL;
    for (const char *at = scanned; file && (at = strstr(at, mark));) {
        const char *threads = at + strlen(mark), *end = closing_parenthesis(threads);
        at = end + strspn(end, ") \n");
        fprintf(file, "EMULATOR_EXPORT_KERNEL(%.*s, (%.*s))\n", (int)strcspn(at, "( \n"), at,
                (int)(end - threads), threads);
    }
    free(scanned);
    unlink(t->scan);
    return file && fclose(file) == 0;
}

static bool build(translation *t, const char *text, const char *library)
{
    return write_source(t->source, text) &&
           run_compiler(t, "-E", "-Wp,-P,-DEMULATOR_FIND_KERNELS", t->scan) && append_exports(t) &&
           run_compiler(t, "-shared", "-fPIC", t->draft) && rename(t->draft, library) == 0;
}

static void name_file(char path[PATH_MAX], uint64_t hash, const char *suffix)
{
    snprintf(path, PATH_MAX, "%s/%016" PRIx64 ".%s", UNIT_FOLDER, hash, suffix);
}

bool translate(const char *text, int option_count, const char *const *options,
               char library[PATH_MAX], char **log)
{
    translation t = {.word_count = sizeof command / sizeof command[0]};
    memcpy(t.words, command, sizeof command);
    uint64_t hash = XXH3_64bits(text, strlen(text));
    for (int i = 0; i < option_count; i++) {
        if (strncmp(options[i], "-D", 2) == 0) {
            t.words[t.word_count++] = options[i];
            hash = XXH3_64bits_withSeed(options[i], strlen(options[i]), hash);
        }
    }
    name_file(library, hash, "so");
    if (access(library, R_OK) == 0)
        return true;
    name_file(t.source, hash, "cpp");
    name_file(t.scan, hash, "scan");
    name_file(t.draft, hash, "draft");
    name_file(t.messages, hash, "log");

    /* Whoever comes second waits, and then finds the library. */
    (void)mkdir(UNIT_FOLDER, 0755);
    const int lock = open(t.messages, O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    if (lock < 0)
        return false;
    const bool built =
        flock(lock, LOCK_EX) == 0 && (access(library, R_OK) == 0 || build(&t, text, library));
    if (!built)
        *log = read_text(t.messages);
    close(lock);
    return built;
}
