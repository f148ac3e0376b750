#include "apps/common/serve.h"

const cli_command serve_command = {
    .name = "serve",
    .topic = TOPIC_PROOFS,
    .usage = "FOLDER [--listen HOST:PORT] [--token-file FILE]",
    .summary = "Serve proofs over HTTP for each NAME.zkey of a folder",
    .options =
        {
            {"listen", "HOST:PORT",
             "the address (default " DEFAULT_LISTEN "); TLS is a proxy's job"},
            {"token-file", "FILE", "require the bearer token that this file holds"},
            {"queue", "N", "the most jobs of each circuit (default " DEFAULT_QUEUE ")"},
            {"body-memory", "SIZE",
             "for each circuit's requests (default " DEFAULT_BODY_MEMORY ")"},
            {"max-body", "SIZE", "for one request (default: by the circuit's size)"},
            {"connections", "N",
             "the most that are open at once (default " DEFAULT_CONNECTIONS ")"},
            {"timeout", "S", "seconds for a whole request (default " DEFAULT_TIMEOUT ")"},
            {"read-timeout", "S", "seconds for its body (default " DEFAULT_READ_TIMEOUT ")"},
            {"idle-timeout", "S",
             "seconds for the next one's head (default " DEFAULT_IDLE_TIMEOUT ")"},
            {"drain-timeout", "S",
             "seconds to finish after SIGTERM (default " DEFAULT_DRAIN_TIMEOUT ")"},
            {"quiet", NULL, "write no line for each request"},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run_serve,
};
