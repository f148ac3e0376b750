# The sanitizers do not follow a switch of stacks, and are there to watch the plugin and its kernels.
function(add_emulated_library target file)
    add_library(${target} SHARED ${ARGN})
    target_link_libraries(${target} PUBLIC splug_abi Threads::Threads ${CMAKE_DL_LIBS})
    target_compile_options(${target} PRIVATE -fno-sanitize=all)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file} PREFIX "" SUFFIX ""
                          LIBRARY_OUTPUT_DIRECTORY ${EMULATOR_LIBRARIES})
endfunction()

add_emulated_library(emulated_driver libcuda.so.1
                     call.c devices.c fiber.c grid.c hip.c memory.c modules.c queue.c)

file(MAKE_DIRECTORY ${EMULATOR_LIBRARIES})
file(CREATE_LINK libcuda.so.1 ${EMULATOR_LIBRARIES}/libamdhip64.so.6 SYMBOLIC)
file(CREATE_LINK libhiprtc.so.6 ${EMULATOR_LIBRARIES}/libamd_comgr.so.2 SYMBOLIC)

list(JOIN EMULATOR_COMMAND "\",\"" command)
add_custom_target(emulator)
function(add_emulated_compiler name major)
    set(target emulated_${name}_${major})
    add_emulated_library(${target} lib${name}.so.${major} ${name}.c program.c translate.c)
    target_link_libraries(${target} PRIVATE emulated_driver PkgConfig::XXHASH)
    target_compile_definitions(${target} PRIVATE RTC_PREFIX=${name} ${ARGN}
                               UNIT_FOLDER="${EMULATOR_UNITS}" "UNIT_COMMAND=\"${command}\"")
    add_dependencies(emulator ${target})
endfunction()
add_emulated_compiler(nvrtc 12 NVRTC_MAJOR=12)
add_emulated_compiler(nvrtc 13 NVRTC_MAJOR=13)
add_emulated_compiler(hiprtc 6)

configure_file(emulate.in ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/emulate @ONLY)

add_unit_test(emulator SOURCES test_emulator.c LIBRARIES emulated_driver cuda_vendor)
add_dependencies(test_emulator emulator)
emulate(emulator)
