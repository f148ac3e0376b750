/* The listening socket, and addresses as text. */
#ifndef APPS_SERVER_LISTENER_H
#define APPS_SERVER_LISTENER_H

#include "lib/base/error.h"

#include <stdbool.h>
#include <sys/socket.h>

enum { ADDRESS_BYTES = 80 };

typedef struct listener {
    int fd; /* -1 after a failure. */
    char address[ADDRESS_BYTES];
    bool loopback;
} listener;

/* `address` is "HOST:PORT" or "[IPV6]:PORT". */
snarkplug_status listener_open(listener *l, const char *address, snarkplug_error *error);

/* Writes an address in that form, in numbers. */
void address_format(char text[ADDRESS_BYTES], const struct sockaddr *address);

#endif
