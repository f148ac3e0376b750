#include "apps/server/message.h"

#include "lib/base/error.h"
#include "lib/base/text.h"

#include <string.h>

bool message_repeats_inputs(snarkplug_status status)
{
    return status == SNARKPLUG_MALFORMED_INPUTS || status == SNARKPLUG_WRONG_INPUTS;
}

static void drop_folder(snarkplug_error *message, const char *path)
{
    char shown[sizeof message->text]; /* As error_set writes it. */
    if (text_escape(shown, sizeof shown, path, ESCAPE_CONTROLS) >= sizeof shown)
        return;
    const char *slash = strrchr(shown, '/');
    for (char *found = message->text; slash && (found = strstr(found, shown));) {
        const char *file = found + (slash + 1 - shown);
        memmove(found, file, strlen(file) + 1);
    }
}

snarkplug_error message_for_client(snarkplug_status status, const snarkplug_error *error,
                                   const char *const *paths)
{
    snarkplug_error message = *error;
    if (message_repeats_inputs(status))
        return message;
    for (; *paths; paths++)
        drop_folder(&message, *paths);
    /* A plugin's, a cache's or a temporary file's path, or one that was shortened to fit. */
    if (strchr(message.text, '/'))
        error_set(&message, "the job failed with the status %s", snarkplug_status_name(status));
    return message;
}
