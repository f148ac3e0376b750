find_program(PYTHON python3 REQUIRED)

add_unit_test(optimized SOURCES test_optimized.c LIBRARIES host_harness)
set_tests_properties(optimized PROPERTIES LABELS threads TIMEOUT 300)

add_executable(same_sums same_sums.c)
target_link_libraries(same_sums PRIVATE lib_core)
set(programs $<TARGET_FILE:snarkplug_cli> $<TARGET_FILE:same_sums>)

function(add_sums_test name labels plugin)
    add_test(NAME optimized_sums_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/sums.sh ${programs} ${plugin} ${ARGN})
    set_tests_properties(optimized_sums_${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77
                         ENVIRONMENT SNARKPLUG_PLUGIN_PATH=${PROJECT_BINARY_DIR}/lib/snarkplug)
endfunction()

# The powers of tau of the two range checks have exactly the power that their domains need.
set(tiny no_public all_public linear_only fresh)
set(all ${tiny} range_check range_check_bls12381)
add_sums_test(cpu "" cpu ${all})
add_sums_test(reference optimised reference ${tiny})
add_sums_test(reference_all "optimised;full" reference ${all})
add_sums_test(card gpu card ${all})
add_sums_test(emulated optimised cuda ${tiny})
add_sums_test(emulated_all "optimised;full" cuda ${all})
foreach(name emulated emulated_all)
    emulate(optimized_sums_${name} SNARKPLUG_PLUGIN_PATH=${PROJECT_BINARY_DIR}/lib/snarkplug)
endforeach()

add_test(NAME optimize_command
         COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/command.py $<TARGET_FILE:snarkplug_cli>
                 $<TARGET_FILE:prover> $<TARGET_FILE:same_sums> $<TARGET_FILE:cpu_plugin>
                 $<TARGET_FILE:wrong_plugin>)
set_tests_properties(optimize_command PROPERTIES LABELS optimised)
