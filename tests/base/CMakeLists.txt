add_unit_test(base_json_parser SOURCES json_parser.c LIBRARIES lib_base)
add_unit_test(base_messages SOURCES messages.c LIBRARIES lib_base)
add_unit_test(base_outputs SOURCES outputs.c LIBRARIES host_harness)
target_link_options(test_base_outputs PRIVATE LINKER:--wrap=fsync,--wrap=rename)
set_tests_properties(base_json_parser base_messages base_outputs PROPERTIES LABELS sanitized)

# The sanitizers make stack frames larger.
add_unit_test(base_scarcity SOURCES scarcity.c LIBRARIES host_harness)
target_link_options(test_base_scarcity PRIVATE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=strdup)
set_tests_properties(base_scarcity PROPERTIES LABELS optimised)

find_program(PYTHON python3 REQUIRED)
add_test(NAME base_programs WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/programs.py $<TARGET_FILE_DIR:prover>)
set_tests_properties(base_programs PROPERTIES LABELS optimised)
