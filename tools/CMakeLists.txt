# Inputs with known results, and the means to run them on a plugin's table.
file(GLOB sources CONFIGURE_DEPENDS synthetic/*.c harness/*.c)
add_library(tools_harness STATIC ${sources})
target_link_libraries(tools_harness PUBLIC apps_common)

# The commands that look inside the library and the plugins.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS bench/*.c check/*.c inspect/*.c precompile/*.c
     probe/*.c)
add_library(tools_commands STATIC ${sources})
target_link_libraries(tools_commands PUBLIC tools_harness)
