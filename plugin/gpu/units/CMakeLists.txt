file(GLOB kernel_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.h
     ${PROJECT_SOURCE_DIR}/kernels/*.cuh ${PROJECT_SOURCE_DIR}/kernels/*.cu)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
add_custom_command(OUTPUT ${embedded} DEPENDS embed.cmake ${kernel_files} VERBATIM
                   COMMENT "Embedding the kernels"
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${kernel_files}" -DOUTPUT=${embedded}
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(gpu_units STATIC ${sources} ${embedded})
target_link_libraries(gpu_units PUBLIC plugin_common arith support PkgConfig::XXHASH Threads::Threads
                      ${CMAKE_DL_LIBS})
