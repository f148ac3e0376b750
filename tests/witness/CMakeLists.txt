find_program(PYTHON python3 REQUIRED)
set(modules ${CMAKE_CURRENT_BINARY_DIR}/modules)

add_executable(witness_runner runner.c)
target_link_libraries(witness_runner PRIVATE lib_core)

# add_witness_test(NAME LABELS SCRIPT ARGUMENT...)
function(add_witness_test name labels script)
    add_test(NAME ${name} COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77 ENVIRONMENT
        "MODULES=${modules};RUNNER=$<TARGET_FILE:witness_runner>;SNARKPLUG=$<TARGET_FILE:snarkplug_cli>")
endfunction()

foreach(class Operators Spellings Buses Versions Random)
    string(TOLOWER witness_${class} name)
    add_witness_test(${name} "" against_snarkjs.py ${class})
endforeach()
add_witness_test(witness_circomlib optimised against_snarkjs.py Circomlib)
add_witness_test(witness_everything "full;optimised" against_snarkjs.py EveryOperator EveryTemplate
                 ManyRandom)
add_witness_test(witness_commands "" commands.py Calculate Tapes Prove Constraints Bench)
add_witness_test(witness_limits optimised commands.py Limits)

# The library's test cannot run circom itself.
add_witness_test(witness_modules threads circom.py loops greedy costly
                 ../../fixtures/groth16/circuits/range_check)
add_unit_test(witness_library SOURCES library.c LIBRARIES host_harness failing_allocator)
target_compile_definitions(test_witness_library PRIVATE MODULES="${modules}")
set_tests_properties(witness_modules PROPERTIES FIXTURES_SETUP modules)
set_tests_properties(witness_library PROPERTIES FIXTURES_REQUIRED modules LABELS threads TIMEOUT 300)
