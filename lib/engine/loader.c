#include "lib/engine/loader.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct search {
    const char *name;
    char path[PATH_MAX];
} search;

static char own_folder[PATH_MAX];

/* At load time, since a relative path to the library stops working once the program changes its
 * folder. */
__attribute__((constructor)) static void find_own_folder(void)
{
    Dl_info info;
    struct link_map *module = NULL;
    const bool in_library =
        dladdr1(own_folder, &info, (void **)&module, RTLD_DL_LINKMAP) && module->l_name[0];
    char *slash = realpath(in_library ? module->l_name : "/proc/self/exe", own_folder)
                      ? strrchr(own_folder, '/')
                      : NULL;
    *(slash ? slash : own_folder) = '\0';
}

static bool found_in(search *s, const char *folder, size_t length, const char *below)
{
    const int written =
        snprintf(s->path, sizeof s->path, "%.*s%s/%s.so", (int)length, folder, below, s->name);
    return length > 0 && written < (int)sizeof s->path && access(s->path, F_OK) == 0;
}

static bool found_in_list(search *s, const char *list)
{
    while (list && *list) {
        const size_t length = strcspn(list, ":");
        if (found_in(s, list, length, ""))
            return true;
        list += length + (list[length] == ':');
    }
    return false;
}

static bool found_nearby(search *s)
{
    const size_t length = strlen(own_folder);
    return found_in(s, own_folder, length, "/snarkplug") ||
           found_in(s, own_folder, length, "/" SNARKPLUG_BIN_TO_LIB "/snarkplug") ||
           found_in(s, own_folder, length, "/../lib/snarkplug");
}

/* This is how a program that links the host statically finds plugins. */
static bool found_on_linker_path(search *s)
{
    void *program = dlopen(NULL, RTLD_LAZY);
    Dl_serinfo size;
    Dl_serinfo *folders = NULL;
    if (program && dlinfo(program, RTLD_DI_SERINFOSIZE, &size) == 0)
        folders = calloc(1, sizeof size + size.dls_size);
    bool found = false;
    if (folders) {
        *folders = size;
        const unsigned count = dlinfo(program, RTLD_DI_SERINFO, folders) == 0 ? size.dls_cnt : 0;
        const Dl_serpath *folder = folders->dls_serpath;
        for (unsigned i = 0; i < count && !found; i++)
            found = folder[i].dls_name[0] == '/' &&
                    found_in(s, folder[i].dls_name, strlen(folder[i].dls_name), "/snarkplug");
    }
    free(folders);
    if (program)
        dlclose(program);
    return found;
}

static snarkplug_status locate(const char *name, const char *search_path, char **path,
                               snarkplug_error *error)
{
    search s = {.name = name};
    const bool is_path = strchr(name, '/') != NULL;
    if (!is_path && !found_in_list(&s, search_path) && !found_nearby(&s) &&
        !found_on_linker_path(&s) && !found_in_list(&s, SNARKPLUG_INSTALLED_PLUGINS))
        return FAIL(error, SNARKPLUG_NO_PLUGIN,
                    "plugin %s: no %s.so was found; give its path, with a slash, or name its "
                    "folder in SNARKPLUG_PLUGIN_PATH",
                    name, name);
    *path = strdup(is_path ? name : s.path);
    return *path ? SNARKPLUG_OK : FAIL_MEMORY(error);
}

static splug_status lacks(const char *entry, splug_error *error)
{
    if (error) {
        *error = (splug_error){.item = SPLUG_NO_INDEX, .index = SPLUG_NO_INDEX};
        snprintf(error->text, sizeof error->text, "its table ends before %s", entry);
    }
    return SPLUG_UNSUPPORTED;
}

static splug_status no_group_fft(splug_lane *lane, const splug_group_fft_args *args,
                                 splug_error *error)
{
    (void)lane;
    (void)args;
    return lacks("group_fft", error);
}

static splug_status no_probe(splug_lane *lane, const splug_probe_args *args, splug_error *error)
{
    (void)lane;
    (void)args;
    return lacks("probe", error);
}

static const void *no_extension(const char *name, uint32_t version)
{
    (void)name;
    (void)version;
    return NULL;
}

/* NULL when out of memory. */
static splug_table *complete(const splug_table *shorter)
{
    splug_table *table = malloc(sizeof *table);
    if (!table)
        return NULL;
    *table = (splug_table){.group_fft = no_group_fft, .probe = no_probe, .extension = no_extension};
    return memcpy(table, shorter, shorter->size - shorter->size % sizeof(void *));
}

static bool is_whole(const splug_table *t)
{
    return t->name && t->version && t->init && t->destroy && t->describe && t->trim &&
           t->lane_create && t->lane_destroy && t->wait && t->vector_create && t->vector_free &&
           t->write && t->read && t->bases_load && t->bases_free && t->matrix_load &&
           t->matrix_free && t->gather && t->quotient && t->msm && t->group_fft && t->probe &&
           t->extension;
}

snarkplug_status plugin_open(plugin *opened, const char *name, const char *search_path,
                             snarkplug_error *error)
{
    *opened = (plugin){0};
    TRY(locate(name, search_path, &opened->path, error));
    opened->library = dlopen(opened->path, RTLD_NOW | RTLD_LOCAL);
    if (!opened->library)
        return FAIL(error, SNARKPLUG_NO_PLUGIN, "plugin %s: %s", name, dlerror());
    const splug_get_table_fn entry = (splug_get_table_fn)dlsym(opened->library, SPLUG_ENTRY_NAME);
    if (!entry)
        return FAIL(error, SNARKPLUG_NO_PLUGIN, "%s: not a plugin: it lacks " SPLUG_ENTRY_NAME,
                    opened->path);
    const splug_table *table = entry(SPLUG_MAJOR);
    if (!table)
        return FAIL(error, SNARKPLUG_NO_PLUGIN, "%s: does not serve version %u of the plugin ABI",
                    opened->path, SPLUG_MAJOR);
    if (table->size < sizeof *table && !(table = opened->completed = complete(table)))
        return FAIL_MEMORY(error);
    if (!is_whole(table))
        return FAIL(error, SNARKPLUG_NO_PLUGIN, "%s: its table lacks an entry", opened->path);
    opened->table = table;
    return SNARKPLUG_OK;
}

void plugin_close(plugin *opened)
{
    if (opened->library)
        dlclose(opened->library);
    free(opened->completed);
    free(opened->path);
    *opened = (plugin){0};
}
