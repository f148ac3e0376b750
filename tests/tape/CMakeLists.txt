add_library(tape_harness STATIC assembler.c random_graph.c)
target_link_libraries(tape_harness PUBLIC lib_core)

add_unit_test(tape_operators SOURCES operators.c LIBRARIES lib_core PkgConfig::GMP)
foreach(subject interpreter optimiser)
    add_unit_test(tape_${subject} SOURCES ${subject}.c LIBRARIES tape_harness)
endforeach()
set_tests_properties(tape_operators tape_interpreter tape_optimiser PROPERTIES LABELS sanitized)

add_test(NAME tape_optimiser_portable COMMAND test_tape_optimiser)
set_tests_properties(tape_optimiser_portable PROPERTIES ENVIRONMENT SNARKPLUG_CPU=portable)
add_test(NAME tape_threads COMMAND test_tape_optimiser "*threads*")
set_tests_properties(tape_threads PROPERTIES LABELS threads)

# Modules hold circom's own library, so they are compiled when the tests run. The fuzzer starts from
# these too.
find_program(PYTHON python3 REQUIRED)
set(modules ${CMAKE_CURRENT_BINARY_DIR}/modules)
add_test(NAME tape_modules COMMAND ${PYTHON} -B ${PROJECT_SOURCE_DIR}/tests/witness/circom.py
         ../../tape/branches ../../tape/guards)
set_tests_properties(tape_modules PROPERTIES ENVIRONMENT MODULES=${modules} SKIP_RETURN_CODE 77
                     FIXTURES_SETUP tape_modules LABELS sanitized)
add_unit_test(tape_tracer SOURCES tracer.c LIBRARIES lib_core)
target_compile_definitions(test_tape_tracer PRIVATE MODULES="${modules}")
set_tests_properties(tape_tracer PROPERTIES FIXTURES_REQUIRED tape_modules LABELS sanitized)
