#include "apps/server/http.h"

#include "apps/server/listener.h"
#include "lib/base/parse.h"
#include "support/clock.h"

#include <fcntl.h>
#include <microhttpd.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/queue.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
    /* For a connection's head and buffers. More would mean fewer reads for a large body. */
    CONNECTION_BYTES = 64 << 10,
    /* A refused body up to this size is read and dropped, so that its connection can be kept. */
    MAX_SKIPPED_BYTES = 256 << 10,
    /* Accepted beyond the limit, so that they can be told so, and so that probes get through. */
    SURPLUS_CONNECTIONS = 128,
    MAX_LINGERING = 256,
    /* Descriptors that connections leave to keys, devices and generators. */
    RESERVED_DESCRIPTORS = 256,
    TICK_MILLISECONDS = 100,
    EVENTS_PER_TURN = 64
};

#define TICK_NS (TICK_MILLISECONDS * UINT64_C(1000000))
/* For the bytes that a client sent before it left, and for a surplus connection's head. */
#define GRACE_NS SECOND_NS
/* Closing a socket with unread bytes resets it, and the client may then never see its answer. So
 * such a socket lingers for this long, and what arrives on it is dropped. */
#define LINGER_NS (5 * SECOND_NS)

typedef enum { READING_BODY, SKIPPING_BODY, WAITING, ANSWERING } request_phase;

typedef struct connection {
    LIST_ENTRY(connection) link;
    http_server *server;
    struct MHD_Connection *handle; /* NULL while it lingers. */
    int fd;
    uint64_t deadline;
    struct exchange *exchange; /* The request in progress, or NULL. */
    bool surplus;
    bool left;   /* The client has closed its side. */
    bool unread; /* It was answered before its body had been read. */
    char client[ADDRESS_BYTES];
} connection;

/* A request and its answer. */
typedef struct exchange {
    http_request request; /* First, so that a handler's pointer is also one to this. */
    connection *connection;
    request_phase phase;
    uint64_t declared; /* The body's Content-Length. */
    uint64_t limit;
    http_budget *budget;
    size_t capacity; /* Of the body, and so its charge on the budget. */
    const char *type, *header_name, *header_value;
    char *text;
    STAILQ_ENTRY(exchange) woken_link;
    max_align_t state[];
} exchange;

struct http_server {
    http_options options;
    http_handlers handlers;
    void *app;
    listener listener;
    struct MHD_Daemon *daemon;
    int epoll, signals, wakeups;
    LIST_HEAD(, connection) connections;
    uint64_t open, lingering, exchanges;
    uint64_t next_sweep;
    bool keep_alive;
    pthread_mutex_t lock; /* For `woken` alone. */
    STAILQ_HEAD(exchanges, exchange) woken;
};

static bool watch(http_server *s, int fd, uint32_t events, void *tag)
{
    struct epoll_event event = {.events = events, .data.ptr = tag};
    return epoll_ctl(s->epoll, EPOLL_CTL_ADD, fd, &event) == 0;
}

static void set_deadline(connection *c, uint64_t nanoseconds)
{
    c->deadline = deadline_after(c->left && nanoseconds > GRACE_NS ? GRACE_NS : nanoseconds);
}

/* ---- Bodies ------------------------------------------------------------------------------ */

void http_body_free(http_body *body)
{
    if (body->data)
        explicit_bzero(body->data, body->size);
    free(body->data);
    *body = (http_body){0};
}

static bool refuse(exchange *x, http_refusal why)
{
    const http_server *s = x->connection->server;
    s->handlers.refused(s->app, &x->request, why);
    return false;
}

/* Makes room for a body of `bytes`, or has the request refused. */
static bool reserve(exchange *x, uint64_t bytes)
{
    http_body *body = &x->request.body;
    if (body->data && bytes <= x->capacity)
        return true;
    if (bytes > x->limit)
        return refuse(x, HTTP_TOO_LARGE);
    /* A chunked body doubles. realloc would leave an unwiped copy behind. */
    const uint64_t doubled = x->capacity < x->limit / 2 ? 2 * x->capacity : x->limit;
    const uint64_t capacity = bytes > doubled ? bytes : doubled;
    const uint64_t others = x->budget->used - x->capacity;
    const bool fits = others == 0 || others + capacity <= x->budget->limit;
    const http_body grown = {fits ? malloc(capacity + 1) : NULL, body->size};
    if (!grown.data)
        return refuse(x, HTTP_NO_ROOM);
    if (body->data)
        memcpy(grown.data, body->data, body->size);
    http_body_free(body);
    *body = grown;
    x->capacity = capacity;
    x->budget->used = others + capacity;
    return true;
}

void http_read_body(http_request *request, uint64_t limit, http_budget *budget)
{
    exchange *x = (exchange *)request;
    x->limit = limit;
    x->budget = budget;
    reserve(x, x->declared);
}

/* ---- Answers ----------------------------------------------------------------------------- */

void http_answer(http_request *request, unsigned status, const char *type, char *text)
{
    exchange *x = (exchange *)request;
    request->status = status;
    x->type = type;
    x->text = text;
}

void http_add_header(http_request *request, const char *name, const char *value)
{
    exchange *x = (exchange *)request;
    x->header_name = name;
    x->header_value = value;
}

static enum MHD_Result send_answer(exchange *x)
{
    connection *c = x->connection;
    struct MHD_Response *response =
        x->text ? MHD_create_response_from_buffer(strlen(x->text), x->text, MHD_RESPMEM_MUST_FREE)
                : NULL;
    if (!response)
        return MHD_NO;
    x->text = NULL;
    if (x->type)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, x->type);
    if (x->header_name)
        MHD_add_response_header(response, x->header_name, x->header_value);
    if (c->surplus || !c->server->keep_alive)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONNECTION, "close");
    const enum MHD_Result result = MHD_queue_response(c->handle, x->request.status, response);
    MHD_destroy_response(response);
    x->phase = ANSWERING;
    set_deadline(c, c->server->options.transfer_ns);
    return result;
}

/* libmicrohttpd takes no answer in the middle of a body. It is sending nothing then, so a short one
 * can go straight to the socket. The caller ends the connection. */
static void interrupt_with_answer(exchange *x)
{
    char header[128] = "", *all = NULL;
    if (x->header_name)
        snprintf(header, sizeof header, "%s: %s\r\n", x->header_name, x->header_value);
    const unsigned status = x->request.status;
    const int bytes = !x->text
                          ? -1
                          : asprintf(&all,
                                     "HTTP/1.1 %u %s\r\nConnection: close\r\n%s"
                                     "Content-Type: %s\r\nContent-Length: %zu\r\n\r\n%s",
                                     status, MHD_get_reason_phrase_for(status), header,
                                     x->type ? x->type : "text/plain", strlen(x->text), x->text);
    if (bytes > 0) {
        send(x->connection->fd, all, (size_t)bytes, MSG_NOSIGNAL | MSG_DONTWAIT);
        free(all);
    }
    x->phase = ANSWERING;
    x->connection->unread = true;
}

/* ---- A request's course ------------------------------------------------------------------ */

const char *http_header(const http_request *request, const char *name)
{
    const connection *c = ((const exchange *)request)->connection;
    return MHD_lookup_connection_value(c->handle, MHD_HEADER_KIND, name);
}

const char *http_argument(const http_request *request, const char *name)
{
    const connection *c = ((const exchange *)request)->connection;
    return MHD_lookup_connection_value(c->handle, MHD_GET_ARGUMENT_KIND, name);
}

void http_wait(http_request *request)
{
    ((exchange *)request)->phase = WAITING;
}

void http_wake(http_request *request)
{
    exchange *x = (exchange *)request;
    http_server *s = x->connection->server;
    pthread_mutex_lock(&s->lock);
    const bool first = STAILQ_EMPTY(&s->woken);
    STAILQ_INSERT_TAIL(&s->woken, x, woken_link);
    pthread_mutex_unlock(&s->lock);
    if (first)
        eventfd_write(s->wakeups, 1);
}

static void resume_woken(http_server *s)
{
    eventfd_t count;
    eventfd_read(s->wakeups, &count);
    struct exchanges woken = STAILQ_HEAD_INITIALIZER(woken);
    pthread_mutex_lock(&s->lock);
    STAILQ_CONCAT(&woken, &s->woken);
    pthread_mutex_unlock(&s->lock);
    for (exchange *x = STAILQ_FIRST(&woken); x; x = STAILQ_NEXT(x, woken_link)) {
        x->phase = SKIPPING_BODY; /* Of which nothing is left, so the answer comes next. */
        s->handlers.woken(s->app, &x->request);
        set_deadline(x->connection, s->options.transfer_ns);
        MHD_resume_connection(x->connection->handle);
    }
}

static enum MHD_Result begin_exchange(connection *c, const char *path, const char *method)
{
    http_server *s = c->server;
    exchange *x = calloc(1, sizeof *x + s->handlers.state_bytes);
    if (!x)
        return MHD_NO;
    c->exchange = x;
    s->exchanges++;
    x->connection = c;
    x->request = (http_request){.method = method,
                                .path = path,
                                .client = c->client,
                                .begun = clock_nanoseconds(),
                                .surplus = c->surplus,
                                .state = x->state};
    const bool chunked = http_header(&x->request, MHD_HTTP_HEADER_TRANSFER_ENCODING);
    const char *length = http_header(&x->request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (!chunked && length && !parse_digits(&length, &x->declared))
        x->declared = UINT64_MAX;
    set_deadline(c, s->options.transfer_ns);

    s->handlers.head(s->app, &x->request);
    if (x->request.status == 0)
        return MHD_YES;
    x->phase = SKIPPING_BODY;
    c->unread = chunked || x->declared > MAX_SKIPPED_BYTES || x->request.status == 413 ||
                http_header(&x->request, MHD_HTTP_HEADER_EXPECT);
    return c->unread ? send_answer(x) : MHD_YES;
}

/* libmicrohttpd calls this after the head, for each piece of the body, after the body, and again
 * when a suspended connection is resumed. */
static enum MHD_Result on_request(void *server, struct MHD_Connection *handle, const char *path,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_bytes, void **unused)
{
    (void)version;
    (void)unused;
    http_server *s = server;
    connection *c =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!c || !c->exchange)
        return c ? begin_exchange(c, path, method) : MHD_NO;
    exchange *x = c->exchange;
    http_request *request = &x->request;
    if (x->phase == ANSWERING)
        return MHD_NO;

    if (*piece_bytes > 0) {
        const size_t bytes = *piece_bytes;
        *piece_bytes = 0;
        request->received += bytes;
        if (x->phase == SKIPPING_BODY)
            return MHD_YES;
        if (!reserve(x, request->received)) {
            interrupt_with_answer(x);
            return MHD_NO;
        }
        memcpy(request->body.data + request->body.size, piece, bytes);
        request->body.size += bytes;
        return MHD_YES;
    }

    if (x->phase == READING_BODY)
        s->handlers.body(s->app, request);
    if (x->phase != WAITING)
        return send_answer(x);
    c->deadline = NO_DEADLINE;
    MHD_suspend_connection(handle);
    if (c->left)
        s->handlers.left(s->app, request);
    return MHD_YES;
}

static void end_exchange(connection *c)
{
    http_server *s = c->server;
    exchange *x = c->exchange;
    if (!x)
        return;
    if (s->handlers.end)
        s->handlers.end(s->app, &x->request);
    http_body_free(&x->request.body);
    if (x->budget)
        x->budget->used -= x->capacity;
    free(x->text);
    free(x);
    c->exchange = NULL;
    s->exchanges--;
    set_deadline(c, s->options.idle_ns);
}

static void on_completion(void *server, struct MHD_Connection *handle, void **unused,
                          enum MHD_RequestTerminationCode code)
{
    (void)server;
    (void)unused;
    (void)code;
    connection *c =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (c)
        end_exchange(c);
}

/* ---- Connections ------------------------------------------------------------------------- */

static connection *connection_begin(http_server *s, struct MHD_Connection *handle)
{
    const int fd = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connection *c = calloc(1, sizeof *c);
    /* libmicrohttpd does not watch a suspended connection, so it would not see the client leave. */
    if (!c || !watch(s, fd, EPOLLRDHUP | EPOLLONESHOT, c)) {
        free(c);
        shutdown(fd, SHUT_RDWR);
        return NULL;
    }
    *c = (connection){.server = s, .handle = handle, .fd = fd};
    c->surplus = s->open >= s->options.connections;
    s->open += !c->surplus;
    address_format(
        c->client,
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
    set_deadline(c, c->surplus ? GRACE_NS : s->options.idle_ns);
    LIST_INSERT_HEAD(&s->connections, c, link);
    return c;
}

static void connection_free(connection *c)
{
    if (!c->handle) {
        epoll_ctl(c->server->epoll, EPOLL_CTL_DEL, c->fd, NULL);
        close(c->fd);
        c->server->lingering--;
    }
    LIST_REMOVE(c, link);
    free(c);
}

/* libmicrohttpd is about to close the socket. A copy of its descriptor lets it linger. */
static void connection_end(connection *c)
{
    http_server *s = c->server;
    end_exchange(c);
    epoll_ctl(s->epoll, EPOLL_CTL_DEL, c->fd, NULL);
    s->open -= !c->surplus;
    const bool lingers = c->unread && !c->left && s->lingering < MAX_LINGERING;
    const int copy = lingers ? fcntl(c->fd, F_DUPFD_CLOEXEC, 0) : -1;
    if (copy >= 0) {
        c->handle = NULL;
        c->fd = copy;
        s->lingering++;
        set_deadline(c, LINGER_NS);
    }
    if (copy < 0 || !watch(s, copy, EPOLLIN, c))
        connection_free(c);
}

static void on_connection(void *server, struct MHD_Connection *handle, void **context,
                          enum MHD_ConnectionNotificationCode code)
{
    if (code == MHD_CONNECTION_NOTIFY_STARTED)
        *context = connection_begin(server, handle);
    else if (*context)
        connection_end(*context);
}

/* A lingering socket has bytes to drop, or a live one's client has left. */
static void connection_event(connection *c)
{
    http_server *s = c->server;
    if (!c->handle) {
        char dropped[CONNECTION_BYTES];
        const ssize_t bytes = recv(c->fd, dropped, sizeof dropped, MSG_DONTWAIT);
        if (bytes > 0)
            explicit_bzero(dropped, (size_t)bytes);
        else
            connection_free(c);
        return;
    }
    c->left = true;
    if (c->exchange && c->exchange->phase == WAITING)
        s->handlers.left(s->app, &c->exchange->request);
    else
        set_deadline(c, GRACE_NS);
}

/* Ends the connections that are past their deadlines. libmicrohttpd sees that as their client
 * leaving, and cleans up. */
static void sweep(http_server *s, uint64_t now)
{
    for (connection *c = LIST_FIRST(&s->connections), *next = NULL; c; c = next) {
        next = LIST_NEXT(c, link);
        if (c->deadline > now)
            continue;
        if (!c->handle) {
            connection_free(c);
            continue;
        }
        exchange *x = c->exchange;
        if (x && x->phase == READING_BODY && !c->left)
            refuse(x, HTTP_TOO_SLOW);
        if (x && x->phase != ANSWERING && x->request.status != 0)
            interrupt_with_answer(x);
        shutdown(c->fd, SHUT_RDWR);
    }
}

/* ---- The loop ---------------------------------------------------------------------------- */

int http_turn(http_server *s)
{
    MHD_UNSIGNED_LONG_LONG due = 0;
    if (MHD_get_timeout(s->daemon, &due) != MHD_YES || due > TICK_MILLISECONDS)
        due = TICK_MILLISECONDS;
    struct epoll_event events[EVENTS_PER_TURN];
    const int count = epoll_wait(s->epoll, events, EVENTS_PER_TURN, (int)due);
    struct signalfd_siginfo arrived = {0};
    for (int i = 0; i < count; i++) {
        void *tag = events[i].data.ptr;
        if (tag == &s->wakeups)
            resume_woken(s);
        else if (tag == &s->signals)
            arrived.ssi_signo =
                read(s->signals, &arrived, sizeof arrived) > 0 ? arrived.ssi_signo : 0;
        else if (tag != s->daemon)
            connection_event(tag);
    }
    MHD_run(s->daemon);

    const uint64_t now = clock_nanoseconds();
    if (now >= s->next_sweep) {
        s->next_sweep = now + TICK_NS;
        sweep(s, now);
    }
    return (int)arrived.ssi_signo;
}

/* Raises the limit on descriptors as far as it goes, and fits the connections into it. */
static snarkplug_status claim_descriptors(uint64_t *connections, snarkplug_error *error)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        return FAIL_ERRNO(error, "ulimit -n", "read");
    const struct rlimit raised = {files.rlim_max, files.rlim_max};
    const uint64_t most = setrlimit(RLIMIT_NOFILE, &raised) == 0 ? files.rlim_max : files.rlim_cur;
    const uint64_t others = SURPLUS_CONNECTIONS + MAX_LINGERING + RESERVED_DESCRIPTORS;
    const uint64_t room = most >= 2 * others ? most - others : most / 4;
    *connections = *connections < room ? *connections : room;
    return SNARKPLUG_OK;
}

sigset_t http_block_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signals;
}

snarkplug_status http_open(const http_options *options, const http_handlers *handlers, void *app,
                           http_server **server, snarkplug_error *error)
{
    const sigset_t signals = http_block_signals();
    http_server *s = *server = malloc(sizeof *s);
    if (!s)
        return FAIL_MEMORY(error);
    *s = (http_server){.options = *options,
                       .handlers = *handlers,
                       .app = app,
                       .listener.fd = -1,
                       .epoll = epoll_create1(EPOLL_CLOEXEC),
                       .signals = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC),
                       .wakeups = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
                       .keep_alive = true,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .woken = STAILQ_HEAD_INITIALIZER(s->woken)};
    if (!watch(s, s->signals, EPOLLIN, &s->signals) || !watch(s, s->wakeups, EPOLLIN, &s->wakeups))
        return FAIL_ERRNO(error, options->address, "wait for events");
    TRY(claim_descriptors(&s->options.connections, error));
    TRY(listener_open(&s->listener, options->address, error));

    /* clang-format off */
    s->daemon = MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        on_request, s,
        MHD_OPTION_LISTEN_SOCKET, s->listener.fd,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)(s->options.connections + SURPLUS_CONNECTIONS),
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, s,
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, s,
        MHD_OPTION_END);
    /* clang-format on */
    if (!s->daemon || !watch(s, MHD_get_daemon_info(s->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
                             EPOLLIN, s->daemon))
        return FAIL_ERRNO(error, options->address, "start libmicrohttpd");
    return SNARKPLUG_OK;
}

const char *http_address(const http_server *s)
{
    return s->listener.address;
}

bool http_is_loopback(const http_server *s)
{
    return s->listener.loopback;
}

uint64_t http_connections(const http_server *s)
{
    return s->open;
}

void http_end_keep_alive(http_server *s)
{
    s->keep_alive = false;
}

void http_stop_listening(http_server *s)
{
    s->keep_alive = false;
    MHD_run(s->daemon);
    MHD_quiesce_daemon(s->daemon);
    close(s->listener.fd);
    /* A client may have sent its request a moment ago. */
    const uint64_t earliest = deadline_after(TICK_NS), latest = deadline_after(GRACE_NS);
    while (s->open > 0 && clock_nanoseconds() < (s->exchanges > 0 ? latest : earliest))
        http_turn(s);
}

void http_close(http_server *s)
{
    if (!s)
        return;
    if (s->daemon)
        MHD_stop_daemon(s->daemon);
    sweep(s, NO_DEADLINE); /* Only lingering sockets are left. */
    close(s->epoll);
    close(s->signals);
    close(s->wakeups);
    pthread_mutex_destroy(&s->lock);
    free(s);
}
