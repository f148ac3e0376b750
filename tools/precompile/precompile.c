#include "lib/engine/loader.h"
#include "lib/engine/settings.h"
#include "tools/commands.h"
#include "tools/harness/options.h"

#include <splug_precompile.h>
#include <stdlib.h>
#include <string.h>

/* The next item of a list split by commas or spaces, or NULL. It cuts the list up. */
static char *next_item(char **rest)
{
    char *item = strsep(rest, ", ");
    while (item && !*item)
        item = strsep(rest, ", ");
    return item;
}

static void forward_log(void *user, uint32_t level, const char *line)
{
    if (level <= ((const settings *)user)->log_level)
        cli_say("%s", line);
}

typedef struct precompilation {
    char *architectures; /* A copy of the list. */
    settings settings;
    json_t *done;
} precompilation;

static snarkplug_status compile_with(const splug_table *table, const splug_precompile_args *args,
                                     snarkplug_error *error)
{
    const splug_precompile_table *extension =
        table->extension(SPLUG_PRECOMPILE_NAME, SPLUG_PRECOMPILE_VERSION);
    if (!extension)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "the plugin %s has no kernels to precompile",
                    table->name);
    splug_error cause;
    return from_plugin(table, extension->precompile(args, &cause), &cause, error);
}

/* Unless a plugin is named, the architecture's name tells whose it is. */
static snarkplug_status compile_for(const settings *s, const splug_precompile_args *args,
                                    snarkplug_error *error)
{
    const char *by_name = strncmp(args->architecture, "gfx", strlen("gfx")) == 0 ? "hip" : "cuda";
    plugin opened;
    snarkplug_status status = plugin_open(
        &opened, strcmp(s->plugin, "auto") == 0 ? by_name : s->plugin, s->plugin_path, error);
    if (status == SNARKPLUG_OK)
        status = compile_with(opened.table, args, error);
    plugin_close(&opened);
    return status;
}

static snarkplug_status precompile(const cli_call *call, precompilation *r, snarkplug_error *error)
{
    if (!r->architectures || !r->done)
        return FAIL_MEMORY(error);
    snarkplug_options options = call->options;
    /* Compiling takes long enough that its progress is shown by default. */
    if (!options.log_level && !getenv("SNARKPLUG_LOG"))
        options.log_level = SNARKPLUG_LOG_INFO;
    TRY(settings_read(&r->settings, &options, error));
    const char *out = cli_value(call, "out");
    splug_precompile_args args = {.size = sizeof args,
                                  .folder = out ? out : r->settings.kernel_folder,
                                  .log = forward_log,
                                  .log_user = &r->settings};
    uint32_t curve = 0;
    TRY(option_curve(call, &curve, error));
    args.curves = curve ? UINT64_C(1) << curve : 0;

    for (char *rest = r->architectures; (args.architecture = next_item(&rest));) {
        TRY(compile_for(&r->settings, &args, error));
        json_array_append_new(r->done, cli_json_text(args.architecture));
    }
    return SNARKPLUG_OK;
}

static int run(const cli_call *call)
{
    const char *architectures = cli_value(call, "arch");
    if (!architectures || !architectures[strspn(architectures, ", ")])
        return cli_misuse(call, "--arch must name the cards to compile for, such as sm_86,sm_89");
    precompilation r = {.architectures = strdup(architectures), .done = json_array()};
    snarkplug_error error;
    const snarkplug_status status = precompile(call, &r, &error);
    if (call->json && status == SNARKPLUG_OK)
        cli_print_json(json_pack("{sO}", "architectures", r.done));
    json_decref(r.done);
    settings_free(&r.settings);
    free(r.architectures);
    return cli_finish(status, &error);
}

const cli_command precompile_command = {
    .name = "precompile",
    .topic = TOPIC_TOOLS,
    .usage = "--arch sm_86,sm_89 [--curve bn254] [--out DIR]",
    .summary = "Compile the GPU's kernels ahead of time, with no GPU",
    .options = {{"arch", "LIST", "the cards' architectures, such as sm_89 or gfx90a"},
                {"curve", "NAME", "only this curve, such as bn254"},
                {"out", "DIR", "default: SNARKPLUG_KERNELS, else kernels/ beside the plugin"}},
    .run = run,
};
