add_test(NAME packaging COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging.sh ${PROJECT_SOURCE_DIR})
set_tests_properties(packaging PROPERTIES LABELS "full;optimised" SKIP_RETURN_CODE 77)

find_program(PYTHON python3 REQUIRED)
add_test(NAME installed_docs COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/installed_docs.py
         ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
set_tests_properties(installed_docs PROPERTIES LABELS optimised)

# Compiled here too, so that warnings and linters reach them in every run.
add_library(packaging_consumer OBJECT consumer/drop_in.c consumer/native.c)
target_link_libraries(packaging_consumer PRIVATE rapidsnark splug_abi)
