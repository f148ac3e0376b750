#include "lib/groth16/optimization.h"

#include <stdlib.h>

static snarkplug_status open_source(key_optimization *o, const snarkplug_source *source,
                                    bool borrow, const zkey *key, snarkplug_error *error)
{
    TRY(container_open(&o->input, source, "the key's .opt", error));
    TRY(optimized_read(&o->bases, &o->input, error));
    if (o->input.kind == INPUT_BORROWED && !borrow) {
        TRY(input_keep(&o->input, error));
        TRY(optimized_read(&o->bases, &o->input, error));
    }
    TRY(optimized_check_fits(&o->bases, key, error));
    o->usable = true;
    return SNARKPLUG_OK;
}

snarkplug_status optimization_open(key_optimization *o, const snarkplug_key_args *args,
                                   const zkey *key, const settings *options, snarkplug_error *error)
{
    if (args->flags & SNARKPLUG_KEY_PLAIN || !options->optimized)
        return SNARKPLUG_OK;
    if (args->optimized.path || args->optimized.data)
        return open_source(o, &args->optimized, args->flags & SNARKPLUG_KEY_BORROW, key, error);
    if (args->zkey.data || strcmp(args->zkey.path, "-") == 0)
        return SNARKPLUG_OK;

    char *path = optimized_path(args->zkey.path);
    if (!path)
        return FAIL_MEMORY(error);
    struct stat found;
    snarkplug_status status = SNARKPLUG_OK;
    /* Nobody named this file, so a pipe in its place must not make the call wait. */
    if (stat(path, &found) == 0)
        status = S_ISREG(found.st_mode)
                     ? open_source(o, &(snarkplug_source){.path = path}, false, key, error)
                     : FAIL(error, SNARKPLUG_BAD_INPUT, "%s: not a regular file", path);
    free(path);
    return status;
}
