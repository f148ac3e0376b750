add_subdirectory(runtime)

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
list(FILTER sources EXCLUDE REGEX /runtime/)
add_library(cuda_entries OBJECT ${sources})
target_link_libraries(cuda_entries PUBLIC cuda_runtime plugin_arith_checks arith support)

add_plugin(cuda)
target_link_libraries(cuda_plugin PRIVATE cuda_entries)
