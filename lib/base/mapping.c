#include "lib/base/mapping.h"

#include "lib/base/descriptor.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

snarkplug_status mapping_of_output(file_mapping *mapping, output_file *output, uint64_t size,
                                   snarkplug_error *error)
{
    *mapping = (file_mapping){0};
    TRY(output_reserve(output, size, error));
    void *data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, output->fd, 0);
    if (data == MAP_FAILED)
        return FAIL_ERRNO(error, output->name, "map");
    *mapping = (file_mapping){data, size};
    return SNARKPLUG_OK;
}

snarkplug_status mapping_of_scratch(file_mapping *mapping, uint64_t size, snarkplug_error *error)
{
    *mapping = (file_mapping){0};
    const char *folder = secure_getenv("TMPDIR");
    char *path = NULL;
    if (asprintf(&path, "%s/snarkplug-XXXXXX", folder && *folder ? folder : "/var/tmp") < 0)
        return FAIL_MEMORY(error);
    output_file file = {.name = path, .fd = descriptor_lift(mkostemp(path, O_CLOEXEC))};
    const snarkplug_status status = file.fd < 0 || unlink(path) != 0
                                        ? FAIL_ERRNO(error, path, "write")
                                        : mapping_of_output(mapping, &file, size, error);
    output_close(&file);
    free(path);
    if (status != SNARKPLUG_OK)
        error_set(error, "%s; TMPDIR names the folder for scratch files", error->text);
    return status;
}

void mapping_close(file_mapping *mapping)
{
    if (mapping->data)
        munmap(mapping->data, mapping->size);
    *mapping = (file_mapping){0};
}

void mapping_shed(const void *data, uint64_t size)
{
    madvise((void *)data, size, MADV_DONTNEED);
}
