#include "lib/witness/tape_cache.h"

#include "lib/base/descriptor.h"
#include "lib/base/mapping.h"
#include "lib/engine/engine.h"
#include "support/folders.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Every build of a circuit leaves a tape, and that of a million wires takes about 100 MB. */
#define MAX_CACHED_TAPE_BYTES (UINT64_C(4) << 30)

#define TAPE_PREFIX "witness-"
#define TAPE_SUFFIX ".tape"

typedef struct tape_place {
    char folder[PATH_MAX];
    char path[PATH_MAX];
} tape_place;

static bool find_place(tape_place *place, const snarkplug_engine *engine,
                       const circom_module *module)
{
    char digest[2 * MODULE_DIGEST_BYTES + 1];
    for (size_t i = 0; i < MODULE_DIGEST_BYTES; i++)
        snprintf(digest + 2 * i, 3, "%02x", module_describe(module)->digest[i]);
    return cache_folder(engine->settings.cache_folder, place->folder) &&
           path_format(place->path, "%s/" TAPE_PREFIX "%s" TAPE_SUFFIX, place->folder, digest);
}

/* Whoever can write a tape chooses the witness, and with it what is proved. */
static snarkplug_status check_private(const tape_place *place, snarkplug_error *error)
{
    if (folder_is_private(place->folder))
        return SNARKPLUG_OK;
    return FAIL(error, SNARKPLUG_IO_FAILED,
                "%s: the cache folder is not this user's, or others may write to it",
                place->folder);
}

witness_tape *tape_cache_read(const snarkplug_engine *engine, const circom_module *module)
{
    tape_place place;
    struct stat found;
    if (!find_place(&place, engine, module) || stat(place.path, &found) != 0 ||
        !S_ISREG(found.st_mode))
        return NULL;
    snarkplug_error error;
    input_file file = {0};
    witness_tape *tape = NULL;
    const snarkplug_source source = {.path = place.path};
    if (check_private(&place, &error) == SNARKPLUG_OK &&
        input_open(&file, &source, "the tape", UINT64_MAX, &error) == SNARKPLUG_OK &&
        tape_deserialize(module, &file, &tape, &error) == SNARKPLUG_OK) {
        const struct timespec used_now[] = {{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_OMIT}};
        (void)utimensat(AT_FDCWD, place.path, used_now, 0);
        engine_log(engine, SNARKPLUG_LOG_INFO, "%s: using the tape %s",
                   module_describe(module)->name, place.path);
    } else {
        engine_log(engine, SNARKPLUG_LOG_WARNING, "the cached tape is not used: %s", error.text);
    }
    input_close(&file);
    return tape;
}

void tape_cache_remove(const snarkplug_engine *engine, const circom_module *module)
{
    tape_place place;
    if (find_place(&place, engine, module))
        (void)unlink(place.path);
}

/* Removes the tape that was used longest ago, other than `keep`, if all are past the limit. */
static bool remove_oldest(DIR *folder, const char *keep)
{
    char oldest[NAME_MAX + 1] = "";
    time_t oldest_use = 0;
    uint64_t bytes = 0;
    rewinddir(folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        struct stat file;
        if (fnmatch(TAPE_PREFIX "*" TAPE_SUFFIX, entry->d_name, 0) != 0 ||
            fstatat(dirfd(folder), entry->d_name, &file, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        bytes += (uint64_t)file.st_size;
        if (strcmp(entry->d_name, keep) != 0 && (!*oldest || file.st_atime < oldest_use)) {
            snprintf(oldest, sizeof oldest, "%s", entry->d_name);
            oldest_use = file.st_atime;
        }
    }
    return bytes > MAX_CACHED_TAPE_BYTES && *oldest && unlinkat(dirfd(folder), oldest, 0) == 0;
}

/* The draft is private from its creation. It is named like a tape, so that remove_oldest also
 * clears away one that a killed process left. */
static snarkplug_status open_draft(output_file *output, const char *path, snarkplug_error *error)
{
    char draft[PATH_MAX];
    *output = (output_file){.name = path, .fd = -1, .target = strdup(path)};
    if (!path_format(draft, "%s-XXXXXX" TAPE_SUFFIX, path))
        return FAIL(error, SNARKPLUG_IO_FAILED, "%s: the path is too long", path);
    output->temporary = strdup(draft);
    if (!output->target || !output->temporary)
        return FAIL_MEMORY(error);
    output->fd = descriptor_lift(mkostemps(output->temporary, sizeof TAPE_SUFFIX - 1, O_CLOEXEC));
    return output->fd < 0 ? FAIL_ERRNO(error, path, "write") : SNARKPLUG_OK;
}

static snarkplug_status write_tape(output_file *output, const char *path, const witness_tape *tape,
                                   snarkplug_error *error)
{
    TRY(open_draft(output, path, error));
    file_mapping mapping;
    TRY(mapping_of_output(&mapping, output, tape_file_bytes(tape), error));
    tape_serialize(tape, mapping.data);
    mapping_close(&mapping);
    return output_commit(output, error);
}

snarkplug_status tape_cache_write(const snarkplug_engine *engine, const circom_module *module,
                                  const witness_tape *tape, snarkplug_error *error)
{
    tape_place place;
    if (!find_place(&place, engine, module))
        return FAIL(error, SNARKPLUG_IO_FAILED,
                    "there is no cache folder for the tape; SNARKPLUG_CACHE names one");
    if (!folder_make(place.folder, S_IRWXU))
        return FAIL_ERRNO(error, place.folder, "make the cache folder");
    TRY(check_private(&place, error));
    (void)unlink(place.path); /* Whatever is there, of any kind, is disposable. */
    output_file output = {0};
    const snarkplug_status status = write_tape(&output, place.path, tape, error);
    output_close(&output);
    TRY(status);

    DIR *folder = opendir(place.folder);
    if (folder) {
        while (remove_oldest(folder, basename(place.path))) {
        }
        closedir(folder);
    }
    return SNARKPLUG_OK;
}
