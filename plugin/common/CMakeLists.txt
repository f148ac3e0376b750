add_library(plugin_common STATIC error.c)
target_link_libraries(plugin_common PUBLIC splug_abi)
