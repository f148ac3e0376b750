# add_go_test(NAME MODULE PLUGIN GO_TEST_OPTION...). A Go program cannot load a sanitized plugin.
function(add_go_test name module plugin)
    add_test(NAME go_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/bindings/go
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${module}.sh ${ARGN})
    set_tests_properties(go_${name} PROPERTIES LABELS optimised SKIP_RETURN_CODE 77 ENVIRONMENT
        "CC=${CMAKE_C_COMPILER};SNARKPLUG_PLUGIN_PATH=$<TARGET_FILE_DIR:cpu_plugin>;SNARKPLUG_TEST_PLUGINS=${plugin}")
endfunction()

add_go_test(reference splug reference)
add_go_test(cpu splug cpu)
# Each further curve would cost the emulator a compilation, so -short keeps to BN254.
add_go_test(emulated splug cuda -short)
emulate(go_emulated)

add_go_test(gnark_cpu gnark cpu)
add_go_test(gnark_emulated gnark cuda -run CurvesAndCommitments/bn254/2)
emulate(go_gnark_emulated)
