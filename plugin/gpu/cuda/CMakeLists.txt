file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(cuda_vendor OBJECT ${sources})
target_link_libraries(cuda_vendor PUBLIC gpu_units)

add_plugin(cuda)
target_link_libraries(cuda_plugin PRIVATE gpu_entries cuda_vendor)
