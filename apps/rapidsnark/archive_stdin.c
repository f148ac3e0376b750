/* Distributions build libjansson.a for programs only, so its one use of `stdin` cannot go into a
 * shared library. That use names the stream in json_loadf's errors, and snarkplug never calls
 * json_loadf; librapidsnark.a redirects it here. */
#include <stdio.h>

FILE *jansson_stdin;
