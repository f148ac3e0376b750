# All of the library, with its internals in reach of the project's programs and tests.
add_library(host_core STATIC
    base/error.c
    base/input.c
    base/output.c
    base/sigbus.c
    base/sized.c
    base/together.c
    ceremony/ceremony.c
    ceremony/plan.c
    ceremony/prepared.c
    ceremony/scratch.c
    ceremony/transforms.c
    engine/device.c
    engine/engine.c
    engine/health.c
    engine/lanes.c
    engine/loader.c
    engine/selection.c
    engine/settings.c
    formats/container.c
    formats/curves.c
    formats/json_read.c
    formats/json_write.c
    formats/number.c
    formats/ptau.c
    formats/row_index.c
    formats/wtns.c
    formats/zkey.c
    groth16/attempt.c
    groth16/blinding.c
    groth16/key.c
    groth16/key_info.c
    groth16/placement.c
    groth16/prover.c
    groth16/share_load.c
    groth16/share_sums.c
    groth16/verifier.c)
target_include_directories(host_core PUBLIC include)
target_link_libraries(host_core PUBLIC splug_abi support arith PkgConfig::JANSSON Threads::Threads
                      ${CMAKE_DL_LIBS})

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(SOURCE engine/loader.c PROPERTY COMPILE_DEFINITIONS
             SNARKPLUG_BIN_TO_LIB="${bin_to_lib}"
             SNARKPLUG_INSTALLED_PLUGINS="${CMAKE_INSTALL_FULL_LIBDIR}/snarkplug")

# libsnarkplug.so. It is never unloaded, since it may have installed a signal handler.
add_library(snarkplug SHARED version.c)
target_include_directories(snarkplug PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(snarkplug PRIVATE -Wl,--whole-archive host_core -Wl,--no-whole-archive)
target_link_options(snarkplug PRIVATE LINKER:--no-undefined LINKER:-z,nodelete
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(snarkplug PROPERTIES VERSION 1.0.0 SOVERSION 1
                      LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# What snarkplug and snarkplug-mpi share.
add_library(host_cli STATIC
    cli/batch.c
    cli/cli.c
    cli/job.c
    cli/job_list.c
    cli/progress.c
    cli/ptau.c
    cli/resume.c)
target_link_libraries(host_cli PUBLIC host_core)

add_executable(snarkplug_cli
    cli/inspect.c
    cli/prove.c
    cli/precompile.c
    cli/verify.c
    cli/main.c)
target_link_libraries(snarkplug_cli PRIVATE host_cli)
set_target_properties(snarkplug_cli PROPERTIES OUTPUT_NAME snarkplug)

add_subdirectory(mpi)

add_subdirectory(check)
target_link_libraries(snarkplug_cli PRIVATE host_check)

add_subdirectory(bench)
target_link_libraries(snarkplug_cli PRIVATE host_bench)

add_subdirectory(rapidsnark)
