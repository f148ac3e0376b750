/* The file of a compiled unit: a head with its format and checksum, then the image. The file's name
 * holds a hash of the text, the options and the architecture, so an entry is never out of date. */
#include "plugin/gpu/units/entry.h"

#include "plugin/gpu/units/folders.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* Raised when the layout changes, which gives every entry a new name. */
enum { LAYOUT_VERSION = 1 };
enum { MAX_IMAGE_BYTES = 1 << 28 };

/* The image follows. */
typedef struct entry_head {
    image_format format;
    uint64_t checksum; /* Of the key, the format and the image. */
} entry_head;

static XXH128_hash_t hash_key(const entry_key *key)
{
    const uint64_t target =
        XXH3_64bits_withSeed(key->architecture, strlen(key->architecture), LAYOUT_VERSION);
    const uint64_t seed = XXH3_64bits_withSeed(key->options, strlen(key->options), target);
    return XXH3_128bits_withSeed(key->job->text, strlen(key->job->text), seed);
}

static uint64_t checksum(XXH128_hash_t hash, image_format format, const unit_image *image)
{
    const uint64_t seed = XXH3_64bits_withSeed(&format, sizeof format, hash.low64);
    return XXH3_64bits_withSeed(image->bytes, image->size, seed);
}

static bool entry_path(char path[PATH_MAX], const char *folder, const entry_key *key,
                       XXH128_hash_t hash)
{
    return path_format(path, "%s/%s-%s-%016" PRIx64 "%016" PRIx64 ".unit", folder, key->job->name,
                       key->architecture, hash.high64, hash.low64);
}

static entry_state read_open(int file, XXH128_hash_t hash, unit_image *image, image_format *format)
{
    struct stat status;
    entry_head head;
    if (fstat(file, &status) != 0 || status.st_size <= (off_t)sizeof head ||
        status.st_size > MAX_IMAGE_BYTES || read(file, &head, sizeof head) != sizeof head)
        return ENTRY_DAMAGED;
    const size_t size = (size_t)status.st_size - sizeof head;
    const unit_image found = {malloc(size), size};
    if (!found.bytes)
        return ENTRY_ABSENT;
    if (read(file, found.bytes, size) != (ssize_t)size ||
        checksum(hash, head.format, &found) != head.checksum) {
        free(found.bytes);
        return ENTRY_DAMAGED;
    }
    *image = found;
    *format = head.format;
    return ENTRY_FOUND;
}

entry_state cache_entry_read(const char *folder, const entry_key *key, unit_image *image,
                             image_format *format)
{
    const XXH128_hash_t hash = hash_key(key);
    char path[PATH_MAX];
    if (!entry_path(path, folder, key, hash))
        return ENTRY_ABSENT;
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return ENTRY_ABSENT;
    const entry_state state = read_open(file, hash, image, format);
    close(file);
    return state;
}

/* Closes the file. It is not synced: the checksum catches what a crash leaves. */
static bool write_open(int file, const entry_head *head, const unit_image *image, mode_t mode)
{
    FILE *stream = fdopen(file, "wb");
    if (!stream) {
        close(file);
        return false;
    }
    const bool written = fchmod(file, mode) == 0 && fwrite(head, sizeof *head, 1, stream) == 1 &&
                         fwrite(image->bytes, image->size, 1, stream) == 1;
    return fclose(stream) == 0 && written;
}

bool cache_entry_write(const char *folder, const entry_key *key, image_format format, mode_t mode)
{
    const XXH128_hash_t hash = hash_key(key);
    const entry_head head = {format, checksum(hash, format, &key->job->image)};
    char path[PATH_MAX], draft[PATH_MAX];
    if (!entry_path(path, folder, key, hash) || !path_format(draft, "%s.XXXXXX", path))
        return false;
    const int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return false;
    if (write_open(file, &head, &key->job->image, mode) && rename(draft, path) == 0)
        return true;
    const int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}
