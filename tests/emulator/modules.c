/* Modules, their kernels, and launches. */
#include "tests/emulator/grid.h"
#include "tests/emulator/queue.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Few resident blocks keep the grids that fill the card small. */
enum { MAX_RESIDENT_BLOCKS = 2 };

struct cu_function_s {
    cu_function next;
    cu_context context;
    const emulator_kernel *kernel;
    unsigned max_shared_bytes;
};

struct cu_module_s {
    cu_context context;
    void *library; /* Never closed, so that a sanitizer's report can name its lines. */
    cu_function functions;
};

static bool is_tegra(long number)
{
    return number == 72 || number == 87 || number == 101 || number == 110;
}

/* PTX runs on all later cards. A CUBIN runs on those of its major version, but not across Tegra. */
static bool runs_on_card(const char *architecture)
{
    if (hip_context() || strncmp(architecture, "gfx", strlen("gfx")) == 0)
        return hip_context() && strcmp(architecture, controls.amd_architecture) == 0;
    const long made = strtol(architecture + strcspn(architecture, "0123456789"), NULL, 10);
    const long card = controls.architecture;
    if (made >= card || strncmp(architecture, "compute_", strlen("compute_")) == 0)
        return made <= card;
    return made / 10 == card / 10 && !is_tegra(made) && !is_tegra(card);
}

DRIVER(ModuleLoadData, )(cu_module *module, const void *image)
{
    ENTER_OR_FAIL(ALLOCATING);
    int version = 0, path = 0;
    char architecture[32];
    /* NOLINTNEXTLINE(cert-err34-c): the stand-in compiler wrote the number. */
    if (sscanf(image, EMULATOR_IMAGE_HEAD, &version, architecture, &path) != 2 ||
        version == controls.refused_version)
        return CU_INVALID_IMAGE;
    if (!runs_on_card(architecture))
        return CU_NO_BINARY_FOR_GPU;
    void *library = dlopen((const char *)image + path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        emulator_abort("%s", dlerror());
    *module = must_allocate(sizeof **module);
    **module = (struct cu_module_s){.context = current_context(), .library = library};
    current_context()->live[MODULE]++;
    return CU_SUCCESS;
}

DRIVER(ModuleUnload, )(cu_module module)
{
    ENTER(IN_CONTEXT);
    REQUIRE(module && module->context == current_context());
    queue_finish_device();
    for (cu_function function = module->functions, next; function; function = next) {
        next = function->next;
        free(function);
    }
    module->context->live[MODULE]--;
    free(module);
    return fault;
}

DRIVER(ModuleGetFunction, )(cu_function *function, cu_module module, const char *name)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    REQUIRE(module && module->context == current_context());
    cu_function found = module->functions;
    while (found && strcmp(found->kernel->name, name) != 0)
        found = found->next;
    if (!found) {
        char symbol[256];
        snprintf(symbol, sizeof symbol, EMULATOR_KERNEL_PREFIX "%s", name);
        const emulator_kernel *(*describe)(void) = dlsym(module->library, symbol);
        if (!describe)
            return CU_NOT_FOUND;
        found = must_allocate(sizeof *found);
        *found = (struct cu_function_s){module->functions, module->context, describe(),
                                        hip_context() ? AMD_SHARED_BYTES : DEFAULT_SHARED_BYTES};
        module->functions = found;
    }
    *function = found;
    return CU_SUCCESS;
}

DRIVER(FuncSetAttribute, )(cu_function function, int attribute, int value)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    REQUIRE(function && attribute == CU_FUNCTION_MAX_DYNAMIC_SHARED);
    if (value < 0 || value > max_shared_bytes())
        return CU_INVALID_VALUE;
    function->max_shared_bytes = (unsigned)value;
    return CU_SUCCESS;
}

DRIVER(OccupancyMaxActiveBlocksPerMultiprocessor, )
(int *blocks, cu_function function, int threads, size_t shared_bytes)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    REQUIRE(function && threads > 0);
    const bool fits = (unsigned)threads <= function->kernel->max_threads &&
                      shared_bytes <= function->max_shared_bytes;
    *blocks = fits ? MAX_RESIDENT_BLOCKS : 0;
    while ((size_t)*blocks * shared_bytes > (size_t)max_shared_bytes())
        --*blocks;
    return CU_SUCCESS;
}

static void check_shape(const launch *work, cu_function function)
{
    const emulator_index grid = work->grid_size, block = work->block_size;
    const uint64_t threads = (uint64_t)block.x * block.y * block.z;
    if (grid.x - 1 >= INT32_MAX || grid.y - 1 >= UINT16_MAX || grid.z - 1 >= UINT16_MAX ||
        threads == 0 || threads > MAX_BLOCK_THREADS || threads > work->kernel->max_threads ||
        work->shared_bytes > function->max_shared_bytes)
        emulator_abort("%s takes up to %u threads and %u shared bytes, and cannot be launched as "
                       "<<<(%u, %u, %u), (%u, %u, %u), %u>>>",
                       work->kernel->name, work->kernel->max_threads, function->max_shared_bytes,
                       grid.x, grid.y, grid.z, block.x, block.y, block.z, work->shared_bytes);
}

static void run_launch(const void *work)
{
    grid_run(work);
}

DRIVER(LaunchKernel, )
(cu_function function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
 unsigned block_y, unsigned block_z, unsigned shared_bytes, cu_stream stream, void **parameters,
 void **extra)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    REQUIRE(function && function->context == current_context() && parameters && !extra);
    const emulator_kernel *kernel = function->kernel;
    REQUIRE(kernel->argument_bytes <= MAX_ARGUMENT_BYTES);
    launch work = {
        kernel, {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, {0}};
    check_shape(&work, function);
    memcpy(work.argument, parameters[0], kernel->argument_bytes);
    controls.lost |= ++controls.launches == controls.lose_at_launch;
    queue_add(stream, run_launch, &work, offsetof(launch, argument) + kernel->argument_bytes);
    return CU_SUCCESS;
}
