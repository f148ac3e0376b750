find_program(PYTHON python3 REQUIRED)

add_executable(echo_commands echo_commands.c)
target_link_libraries(echo_commands PRIVATE apps_common)

add_test(NAME cli_spellings
         COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/spellings.py
                 $<TARGET_FILE:snarkplug_cli> $<TARGET_FILE:echo_commands>
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_unit_test(cli_files SOURCES test_files.c LIBRARIES host_harness)
