/* Between JavaScript's values and C's. */
#include "addon.h"

#include <stdlib.h>
#include <string.h>

bool succeeded(napi_env env, napi_status status)
{
    if (status == napi_ok)
        return true;
    /* This does nothing where the call has thrown already. */
    const napi_extended_error_info *info = NULL;
    napi_get_last_error_info(env, &info);
    napi_throw_error(env, NULL, info && info->error_message ? info->error_message : "Node-API");
    return false;
}

bool throw_status(napi_env env, snarkplug_status status, const char *text)
{
    napi_throw_error(env, snarkplug_status_name(status), text);
    return false;
}

static bool get_member(napi_env env, napi_value object, const char *name, napi_value *value,
                       napi_valuetype *type)
{
    return succeeded(env, napi_get_named_property(env, object, name, value)) &&
           succeeded(env, napi_typeof(env, *value, type));
}

bool get_number(napi_env env, napi_value object, const char *name, uint32_t *number)
{
    napi_value value;
    napi_valuetype type;
    return get_member(env, object, name, &value, &type) &&
           (type == napi_undefined || succeeded(env, napi_get_value_uint32(env, value, number)));
}

static bool copy_text(napi_env env, napi_value value, const char **text)
{
    size_t length = 0;
    if (!succeeded(env, napi_get_value_string_utf8(env, value, NULL, 0, &length)))
        return false;
    char *copy = calloc(length + 1, 1);
    if (!copy)
        return throw_status(env, SNARKPLUG_OUT_OF_MEMORY, "out of memory");
    *text = copy;
    if (!succeeded(env, napi_get_value_string_utf8(env, value, copy, length + 1, NULL)))
        return false;
    return strlen(copy) == length ||
           throw_status(env, SNARKPLUG_BAD_ARGUMENT, "a path or an option holds a NUL");
}

bool get_text(napi_env env, napi_value object, const char *name, const char **text)
{
    napi_value value;
    napi_valuetype type;
    return get_member(env, object, name, &value, &type) &&
           (type == napi_undefined || copy_text(env, value, text));
}

bool get_source(napi_env env, napi_value object, const char *name, snarkplug_source *source)
{
    napi_value value;
    napi_valuetype type;
    if (!get_member(env, object, name, &value, &type))
        return false;
    if (type != napi_object)
        return type == napi_undefined || copy_text(env, value, &source->path);
    void *data = NULL;
    size_t bytes = 0;
    if (!succeeded(env, napi_get_typedarray_info(env, value, NULL, &bytes, &data, NULL, NULL)))
        return false;
    source->data = data ? data : ""; /* An empty array has no address. */
    source->bytes = bytes;
    return true;
}

bool set_number(napi_env env, napi_value object, const char *name, uint64_t number)
{
    napi_value value;
    return succeeded(env, napi_create_double(env, (double)number, &value)) &&
           succeeded(env, napi_set_named_property(env, object, name, value));
}

bool set_text(napi_env env, napi_value object, const char *name, const char *text)
{
    napi_value value;
    return succeeded(env, napi_create_string_utf8(env, text, NAPI_AUTO_LENGTH, &value)) &&
           succeeded(env, napi_set_named_property(env, object, name, value));
}

bool set_bytes(napi_env env, napi_value object, const char *name, const void *data, size_t bytes)
{
    napi_value value;
    return succeeded(env, napi_create_buffer_copy(env, bytes, data, NULL, &value)) &&
           succeeded(env, napi_set_named_property(env, object, name, value));
}
