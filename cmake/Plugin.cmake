# add_plugin(NAME SOURCES...) makes the target NAME_plugin: lib/snarkplug/NAME.so, which serves the
# shared table and exports its one symbol.
function(add_plugin name)
    set(exports ${PROJECT_SOURCE_DIR}/plugin/common/exports.map)
    add_library(${name}_plugin MODULE ${ARGN})
    target_link_libraries(${name}_plugin PRIVATE plugin_common)
    target_link_options(${name}_plugin PRIVATE LINKER:--version-script=${exports}
                        LINKER:--undefined=splug_get_table LINKER:--no-undefined)
    set_target_properties(${name}_plugin PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                          LINK_DEPENDS ${exports}
                          LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/snarkplug)
endfunction()
