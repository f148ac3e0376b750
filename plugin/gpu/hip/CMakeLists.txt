file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(hip_vendor OBJECT ${sources})
target_link_libraries(hip_vendor PUBLIC gpu_units)

add_plugin(hip)
target_link_libraries(hip_plugin PRIVATE gpu_entries hip_vendor)
