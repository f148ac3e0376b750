/* The command `serve`. Two programs have it, and each defines run_serve: snarkplug-server does the
 * work, and snarkplug, which must not depend on an HTTP library, starts that. */
#ifndef APPS_COMMON_SERVE_H
#define APPS_COMMON_SERVE_H

#include "apps/common/cli.h"

#define DEFAULT_LISTEN "127.0.0.1:9080"
#define DEFAULT_QUEUE "64"
#define DEFAULT_BODY_MEMORY "512M"
#define DEFAULT_CONNECTIONS "1024"
#define DEFAULT_TIMEOUT "300"
#define DEFAULT_READ_TIMEOUT "30"
#define DEFAULT_IDLE_TIMEOUT "30"
#define DEFAULT_DRAIN_TIMEOUT "60"

extern const cli_command serve_command;

int run_serve(const cli_call *call);

#endif
