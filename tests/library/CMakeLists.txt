set(plugins ${PROJECT_BINARY_DIR}/lib/snarkplug)
set(faulty_folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/faulty)

add_library(faulty_plugin SHARED faulty_plugin.c)
target_link_libraries(faulty_plugin PRIVATE splug_abi Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(faulty_plugin PRIVATE CPU_PLUGIN="${plugins}/cpu.so")
set_target_properties(faulty_plugin PROPERTIES PREFIX "" OUTPUT_NAME cuda
                      LIBRARY_OUTPUT_DIRECTORY ${faulty_folder})

add_library(host_harness STATIC harness.c)
target_link_libraries(host_harness PUBLIC tools_harness faulty_plugin PkgConfig::CMOCKA)
target_compile_definitions(host_harness PUBLIC PLUGIN_FOLDER="${plugins}"
                           FAULTY_FOLDER="${faulty_folder}")
add_dependencies(host_harness cpu_plugin reference_plugin snarkplug)

foreach(subject keys witnesses verifier parsed_key engine recovery callers long_running process)
    add_unit_test(host_${subject} SOURCES test_${subject}.c LIBRARIES host_harness PkgConfig::GMP)
endforeach()
target_compile_definitions(test_host_process PRIVATE NOT_A_PLUGIN="$<TARGET_FILE:snarkplug>")
set_tests_properties(host_callers host_engine host_long_running host_recovery PROPERTIES
                     LABELS threads TIMEOUT 300)

function(add_host_test name labels)
    add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS "${labels}")
endfunction()

set(cli $<TARGET_FILE:snarkplug_cli>)
add_host_test(command_line "" ${CMAKE_CURRENT_SOURCE_DIR}/command_line.sh ${cli})
add_host_test(memory_cap optimised ${CMAKE_CURRENT_SOURCE_DIR}/memory_cap.sh ${cli})
add_host_test(snarkjs_cpu optimised ${CMAKE_CURRENT_SOURCE_DIR}/snarkjs.sh ${cli} cpu)
add_host_test(snarkjs_large optimised ${CMAKE_CURRENT_SOURCE_DIR}/snarkjs_large.sh ${cli})
add_host_test(snarkjs_reference "optimised;full" ${CMAKE_CURRENT_SOURCE_DIR}/snarkjs.sh ${cli}
              reference)
add_host_test(prove_on_card gpu ${CMAKE_CURRENT_SOURCE_DIR}/on_cuda.sh ${cli})
add_host_test(prove_emulated sanitized ${CMAKE_CURRENT_SOURCE_DIR}/on_cuda.sh ${cli} emulated)
emulate(prove_emulated)

add_executable(soak soak.c)
target_link_libraries(soak PRIVATE snarkplug Threads::Threads)
foreach(name range_check range_check_bls12381 all_public)
    set(fixture tests/fixtures/groth16/${name})
    list(APPEND soaked ${fixture}/circuit.zkey ${fixture}/witness.wtns
         ${fixture}/verification_key.json)
endforeach()
add_host_test(soak_cpu "optimised;full" soak 3000 32 ${soaked})
add_host_test(soak_gpu "optimised;gpu" soak 20000 32 ${soaked})
set_tests_properties(soak_cpu PROPERTIES ENVIRONMENT SNARKPLUG_PLUGIN=cpu)
set_tests_properties(soak_gpu PROPERTIES ENVIRONMENT SNARKPLUG_PLUGIN=cuda)
