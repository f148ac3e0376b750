add_library(rapidsnark_files STATIC files.c)
target_link_libraries(rapidsnark_files PUBLIC PkgConfig::CMOCKA)
set(tests rapidsnark_shared rapidsnark_static rapidsnark_commands)

add_unit_test(rapidsnark_shared SOURCES interface.c LIBRARIES rapidsnark_files rapidsnark)

# The same test as the bindings build theirs: on the archive alone, with `unsigned long` sizes.
add_unit_test(rapidsnark_static SOURCES interface.c
              LIBRARIES rapidsnark_files rapidsnark_static)
target_include_directories(test_rapidsnark_static BEFORE PRIVATE
                           ${PROJECT_SOURCE_DIR}/apps/rapidsnark/include/ulong)
set_tests_properties(rapidsnark_static PROPERTIES LABELS optimised)

add_test(NAME rapidsnark_archive COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/archive.sh
         ${CMAKE_C_COMPILER} $<TARGET_FILE:rapidsnark_static> $<TARGET_FILE:rapidsnark>)
set_tests_properties(rapidsnark_archive PROPERTIES LABELS optimised)

add_test(NAME rapidsnark_dependencies COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/dependencies.sh
         $<TARGET_FILE:prover> $<TARGET_FILE:verifier> $<TARGET_FILE:rapidsnark>)
set_tests_properties(rapidsnark_dependencies PROPERTIES LABELS optimised)

add_test(NAME rapidsnark_commands WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/commands.sh $<TARGET_FILE_DIR:prover>)

set_tests_properties(${tests} PROPERTIES
                     ENVIRONMENT SNARKPLUG_PLUGIN=${PROJECT_BINARY_DIR}/lib/snarkplug/reference.so)
