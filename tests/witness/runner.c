/* usage: witness_runner CIRCUIT.wasm FOLDER COUNT
 *
 * Calculates each FOLDER/N.json by three routes: "interpreted", on a "plain" tape that had no
 * sample, and on a tape "sampled" from 0.json. It writes N.ROUTE.wtns or N.ROUTE.error, and prints
 * how many witnesses each route's tape made, or -1 if the circuit has no such tape. */
#include <snarkplug_witness.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_BYTES = 4096 };

static snarkplug_error error;

static void require(int holds)
{
    if (holds)
        return;
    fprintf(stderr, "witness_runner: %s\n", error.text);
    exit(1);
}

static void calculate(snarkplug_circuit *circuit, const char *folder, long number,
                      const char *route)
{
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/%ld.json", folder, number);
    snarkplug_input_fault fault = {.size = sizeof fault};
    const snarkplug_calculate_args args = {
        .size = sizeof args, .inputs.path = path, .fault = &fault};
    snarkplug_witness *witness = NULL;
    const snarkplug_status status = snarkplug_calculate(circuit, &args, &witness, &error);

    snprintf(path, sizeof path, "%s/%ld.%s.%s", folder, number, route, witness ? "wtns" : "error");
    FILE *file = fopen(path, "wb");
    require(file != NULL);
    if (witness)
        require(fwrite(witness->wtns, witness->wtns_bytes, 1, file) == 1);
    else
        fprintf(file, "%s|%u|%s|%s|%s", snarkplug_status_name(status), fault.kind, fault.name,
                fault.detail, error.text);
    require(fclose(file) == 0);
    snarkplug_witness_free(witness);
}

int main(int argc, char **argv)
{
    static const char *const routes[] = {"interpreted", "plain", "sampled"};
    require(argc == 4);
    char sample[PATH_BYTES];
    snprintf(sample, sizeof sample, "%s/0.json", argv[2]);
    const snarkplug_options options = {.size = sizeof options, .cache_folder = "", .threads = 3};
    snarkplug_engine *engine = NULL;
    require(snarkplug_engine_open(&options, &engine, &error) == SNARKPLUG_OK);

    for (int route = 0; route < 3; route++) {
        const snarkplug_circuit_args load = {
            .size = sizeof load, .wasm.path = argv[1], .flags = SNARKPLUG_CIRCUIT_NO_TRACING};
        const snarkplug_compile_args compile = {.size = sizeof compile,
                                                .sample.path = route == 2 ? sample : NULL};
        snarkplug_circuit *circuit = NULL;
        require(snarkplug_circuit_load(engine, &load, &circuit, &error) == SNARKPLUG_OK);
        const snarkplug_status traced =
            route ? snarkplug_circuit_compile(circuit, &compile, &error) : SNARKPLUG_OK;
        require(traced == SNARKPLUG_OK || traced == SNARKPLUG_UNSUPPORTED);
        for (long i = 0; traced == SNARKPLUG_OK && i < strtol(argv[3], NULL, 10); i++)
            calculate(circuit, argv[2], i, routes[route]);
        snarkplug_circuit_info info = {.size = sizeof info};
        require(snarkplug_circuit_describe(circuit, &info, &error) == SNARKPLUG_OK);
        printf("%s %ld\n", routes[route], traced == SNARKPLUG_OK ? (long)info.taped : -1);
        snarkplug_circuit_free(circuit);
    }
    snarkplug_engine_close(engine);
    return 0;
}
