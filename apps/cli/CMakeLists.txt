file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(snarkplug_cli ${sources})
target_link_libraries(snarkplug_cli PRIVATE apps_common tools_commands)
set_target_properties(snarkplug_cli PROPERTIES OUTPUT_NAME snarkplug)
