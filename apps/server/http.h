/* HTTP for both servers: libmicrohttpd, driven by one loop on the thread that calls http_turn.
 *
 *     head -+-> http_answer ------------------------------------------------+-> end
 *           +-> http_read_body -> body -+-> http_answer --------------------+
 *                                       +-> http_wait ... http_wake -> woken -> http_answer
 *
 * Every handler runs on that thread, so none needs a lock, and none may block. To libmicrohttpd
 * this adds what a service needs of it: a budget for bodies, deadlines that a trickle of bytes does
 * not extend, word of a client that leaves during its wait, and refusals that reach a client which
 * is still sending. */
#ifndef APPS_SERVER_HTTP_H
#define APPS_SERVER_HTTP_H

#include "lib/base/error.h"

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

#define SECOND_NS UINT64_C(1000000000)

typedef struct http_server http_server;

/* Bounds the bytes of several requests' bodies together. One body alone may exceed it. */
typedef struct http_budget {
    uint64_t used;
    uint64_t limit;
} http_budget;

/* A request's bytes, which may be secret. */
typedef struct http_body {
    char *data; /* Never NULL once the body is complete. */
    size_t size;
} http_body;

/* Wipes and frees a body, and zeroes the struct. */
void http_body_free(http_body *body);

typedef struct http_request {
    const char *method;
    const char *path;   /* Decoded, and without the query. Valid during `head` only. */
    const char *client; /* Its address. */
    uint64_t begun;     /* When its head was complete, by clock_nanoseconds. */
    bool surplus;       /* Its connection is one too many, and closes after the answer. */
    http_body body;     /* Freed with the request, unless a handler has moved it elsewhere. */
    uint64_t received;  /* Bytes of the body. */
    unsigned status;    /* Of the answer; 0 while there is none. */
    void *state;        /* `state_bytes` zeroed bytes for the handlers. */
} http_request;

typedef enum { HTTP_TOO_LARGE, HTTP_NO_ROOM, HTTP_TOO_SLOW } http_refusal;

typedef struct http_handlers {
    void (*head)(void *app, http_request *request);
    void (*body)(void *app, http_request *request);
    /* The body will not be read. This must answer. */
    void (*refused)(void *app, http_request *request, http_refusal why);
    /* These two go with http_wait. A request whose client has left still waits to be woken. */
    void (*left)(void *app, http_request *request);
    void (*woken)(void *app, http_request *request);
    /* Optional. The last word on each request, whether or not it was answered. */
    void (*end)(void *app, http_request *request);
    size_t state_bytes;
} http_handlers;

typedef struct http_options {
    const char *address; /* "HOST:PORT" or "[IPV6]:PORT". Port 0 takes any free one. */
    uint64_t connections;
    uint64_t idle_ns;     /* From a connection's start or last answer to a complete head. */
    uint64_t transfer_ns; /* For the whole of a body, and for the whole of an answer. */
} http_options;

/* Blocks SIGTERM, SIGINT and SIGHUP, which http_turn then reports. It must come before any thread
 * is started, and returns the three. */
sigset_t http_block_signals(void);

/* Calls http_block_signals. http_close is safe after a failure. */
snarkplug_status http_open(const http_options *options, const http_handlers *handlers, void *app,
                           http_server **server, snarkplug_error *error);

/* Where it listens, in numbers, and whether only this machine can reach that. */
const char *http_address(const http_server *server);
bool http_is_loopback(const http_server *server);
uint64_t http_connections(const http_server *server);

/* Sleeps until something happens, for a tenth of a second at most, and handles it. Returns a signal
 * that has arrived, or 0. */
int http_turn(http_server *server);

/* From now on, each answer closes its connection. */
void http_end_keep_alive(http_server *server);

/* Closes the listening socket, and handles what has already arrived, for a second at most. */
void http_stop_listening(http_server *server);

/* In: no request waits, and no other thread is still in http_wake. */
void http_close(http_server *server);

/* A header, or an argument of the query; NULL if there is none. */
const char *http_header(const http_request *request, const char *name);
const char *http_argument(const http_request *request, const char *name);

/* Accepts a body of up to `limit` bytes, which counts against `budget` until the request ends. */
void http_read_body(http_request *request, uint64_t limit, http_budget *budget);

/* Takes over `text`, which comes from malloc. NULL, as after a failed allocation, drops the
 * connection. `type` may be NULL. It and the one further header must be constants. */
void http_answer(http_request *request, unsigned status, const char *type, char *text);
void http_add_header(http_request *request, const char *name, const char *value);

/* Leaves the answer to `woken`, which follows one call of http_wake from any thread. That call may
 * come first, but the request must not be touched by that thread afterwards. */
void http_wait(http_request *request);
void http_wake(http_request *request);

#endif
