add_subdirectory(units)

# The code that names no vendor. A plugin links it with one vendor's folder.
file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
list(FILTER sources EXCLUDE REGEX "/(units|cuda|hip)/[^/]*$")
add_library(gpu_entries OBJECT ${sources})
target_link_libraries(gpu_entries PUBLIC gpu_units plugin_arith_checks arith support)

add_subdirectory(cuda)
add_subdirectory(hip)
