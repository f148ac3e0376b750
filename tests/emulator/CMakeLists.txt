# The sanitizers do not follow a switch of stacks, and are there to watch the plugin and its kernels.
function(add_emulated_library target file)
    add_library(${target} SHARED ${ARGN})
    target_link_libraries(${target} PUBLIC splug_abi Threads::Threads ${CMAKE_DL_LIBS})
    target_compile_options(${target} PRIVATE -fno-sanitize=all)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file} PREFIX "" SUFFIX ""
                          LIBRARY_OUTPUT_DIRECTORY ${EMULATOR_LIBRARIES})
endfunction()

add_emulated_library(emulated_driver libcuda.so.1
                     call.c devices.c fiber.c grid.c memory.c modules.c queue.c)

list(JOIN EMULATOR_COMMAND "\",\"" command)
add_custom_target(emulator)
foreach(major 12 13)
    add_emulated_library(emulated_nvrtc_${major} libnvrtc.so.${major} nvrtc.c translate.c)
    target_link_libraries(emulated_nvrtc_${major} PRIVATE emulated_driver PkgConfig::XXHASH)
    target_compile_definitions(emulated_nvrtc_${major} PRIVATE NVRTC_MAJOR=${major}
                               UNIT_FOLDER="${EMULATOR_UNITS}" "UNIT_COMMAND=\"${command}\"")
    add_dependencies(emulator emulated_nvrtc_${major})
endforeach()

configure_file(emulate.in ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/emulate @ONLY)

add_unit_test(emulator SOURCES test_emulator.c LIBRARIES emulated_driver cuda_vendor)
add_dependencies(test_emulator emulator)
emulate(emulator)
