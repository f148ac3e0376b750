add_test(NAME packaging COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging.sh ${PROJECT_SOURCE_DIR})
set_tests_properties(packaging PROPERTIES LABELS "full;optimised" SKIP_RETURN_CODE 77)

# Compiled here too, so that warnings and linters reach them in every run.
add_library(packaging_consumer OBJECT consumer/drop_in.c consumer/native.c)
target_link_libraries(packaging_consumer PRIVATE rapidsnark splug_abi)
