/* What a client may read of a failed job. The library names each file by its path, and the folders
 * of the server are no client's business. */
#ifndef APPS_SERVER_MESSAGE_H
#define APPS_SERVER_MESSAGE_H

#include <snarkplug.h>
#include <stdbool.h>

/* Whether the message of a job with this status may repeat text of its inputs, such as an unknown
 * name. Such a message names no file of the server, and does not belong in a log. */
bool message_repeats_inputs(snarkplug_status status);

/* The message of a job that proves, with each of `paths` cut down to its last part. That list ends
 * with NULL. A message that holds any other path gives way to the name of its status. */
snarkplug_error message_for_client(snarkplug_status status, const snarkplug_error *error,
                                   const char *const *paths);

#endif
