# What the programs share: the command line's frame, and the jobs of `prove`.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(apps_common STATIC ${sources})
target_link_libraries(apps_common PUBLIC lib_core PkgConfig::JANSSON)
