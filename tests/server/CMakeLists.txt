if(NOT TARGET snarkplug_server)
    return()
endif()
find_program(PYTHON python3 REQUIRED)

add_library(gated_plugin MODULE gated.c)
target_link_libraries(gated_plugin PRIVATE splug_abi ${CMAKE_DL_LIBS})
set_target_properties(gated_plugin PROPERTIES PREFIX "" OUTPUT_NAME cuda
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/gated)
add_custom_target(test_server_control DEPENDS gated_plugin cpu_plugin snarkplug_cli snarkplug_server)

# add_server_test(NAME LABELS SCRIPT ARGUMENT...)
function(add_server_test name labels script)
    add_test(NAME ${name} COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
    set(variables BIN=$<TARGET_FILE_DIR:snarkplug_server> SANITIZED=${SNARKPLUG_SANITIZE}
        GATED_PLUGINS=$<TARGET_FILE_DIR:gated_plugin> WRAPPED_PLUGIN=$<TARGET_FILE:cpu_plugin>
        MODULES=${PROJECT_BINARY_DIR}/tests/witness/modules)
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77 TIMEOUT 300
                         FIXTURES_REQUIRED modules ENVIRONMENT "${variables}")
endfunction()

add_server_test(server_routes threads routes.py)
add_server_test(server_control threads control.py)
add_server_test(server_rapidsnark threads prover_server.py)
add_server_test(server_load "full;threads" load.py)
