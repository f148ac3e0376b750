/* The proving service. main.c starts and stops it, and routes.c turns requests into jobs of the
 * library's queue. All of this struct belongs to the thread that serves HTTP. */
#ifndef APPS_SERVER_SERVER_H
#define APPS_SERVER_SERVER_H

#include "apps/server/catalog.h"
#include "apps/server/token.h"

#include <snarkplug_queue.h>
#include <sys/queue.h>

typedef struct server_settings {
    http_options http;
    const char *token_file; /* NULL lets everyone in. */
    uint64_t queue;         /* These two are for each circuit. */
    uint64_t body_memory;
    uint64_t max_body; /* 0 to go by the circuit's size. */
    uint64_t timeout_ns;
    uint64_t drain_ns;
    bool log_requests;
} server_settings;

typedef struct server {
    server_settings settings;
    bearer_token token;
    http_server *http;
    snarkplug_engine *engine;
    snarkplug_queue *queue;
    catalog catalog;
    circuit_metrics without_circuit;
    uint64_t admitted; /* Requests whose bodies were accepted, and that have not ended. */
    LIST_HEAD(, request_state) jobs; /* Those of them that are in the queue. */
    bool draining;
    bool cancelled; /* The drain has run out of time. */
} server;

extern const http_handlers server_handlers;

/* Cancels every job, and refuses the requests that are still to become one. */
void server_cancel_all(server *s);

/* OUTCOME_OK, or why the server should get no requests. It also fills `health`. */
outcome_id server_readiness(server *s, snarkplug_health *health);

#endif
