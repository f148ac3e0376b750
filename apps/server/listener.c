#include "apps/server/listener.h"

#include "lib/base/parse.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void address_format(char text[ADDRESS_BYTES], const struct sockaddr *address)
{
    const bool six = address->sa_family == AF_INET6;
    char host[64] = "", port[8] = "";
    getnameinfo(address, six ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in), host,
                sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(text, ADDRESS_BYTES, six ? "[%s]:%s" : "%s:%s", host, port);
}

static snarkplug_status resolve(const char *address, struct addrinfo **found,
                                snarkplug_error *error)
{
    const char *colon = strrchr(address, ':'), *end = colon ? colon + 1 : "";
    uint64_t port = 0;
    if (!colon || colon == address || !parse_digits(&end, &port) || *end || port > UINT16_MAX)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s: expected HOST:PORT, such as 127.0.0.1:9080",
                    address);
    const int bracket = address[0] == '[' && colon[-1] == ']';
    char host[NI_MAXHOST];
    snprintf(host, sizeof host, "%.*s", (int)(colon - address) - 2 * bracket, address + bracket);
    const struct addrinfo hints = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    const int code = getaddrinfo(host, colon + 1, &hints, found);
    if (code != 0 || !*found)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s: %s", address, gai_strerror(code));
    return SNARKPLUG_OK;
}

snarkplug_status listener_open(listener *l, const char *address, snarkplug_error *error)
{
    l->fd = -1;
    struct addrinfo *found = NULL;
    TRY(resolve(address, &found, error));
    /* A name such as localhost may have both kinds of address, and more clients try IPv4. */
    const struct addrinfo *chosen = found;
    while (chosen->ai_family != AF_INET && chosen->ai_next)
        chosen = chosen->ai_next;

    /* Connections inherit TCP_NODELAY, without which an answer can wait 40 ms. */
    const int on = 1, fd = socket(chosen->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct sockaddr_storage bound = {0};
    socklen_t length = sizeof bound;
    snarkplug_status status = SNARKPLUG_OK;
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0 ||
        bind(fd, chosen->ai_addr, chosen->ai_addrlen) != 0 || listen(fd, SOMAXCONN) != 0 ||
        getsockname(fd, (struct sockaddr *)&bound, &length) != 0)
        status = FAIL_ERRNO(error, address, "listen");
    freeaddrinfo(found);
    if (status != SNARKPLUG_OK) {
        if (fd >= 0)
            close(fd);
        return status;
    }
    l->fd = fd;
    address_format(l->address, (const struct sockaddr *)&bound);
    l->loopback = strncmp(l->address, "127.", 4) == 0 || strncmp(l->address, "[::1]", 5) == 0;
    return SNARKPLUG_OK;
}
