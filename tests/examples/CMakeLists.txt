add_executable(minimal_host ${PROJECT_SOURCE_DIR}/examples/minimal_host.c)
# Nothing of the project's is in reach but abi/.
set_target_properties(minimal_host PROPERTIES INCLUDE_DIRECTORIES "")
target_link_libraries(minimal_host PRIVATE splug_abi PkgConfig::GMP ${CMAKE_DL_LIBS})

add_test(NAME examples WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples.sh ${PROJECT_BINARY_DIR})
set_tests_properties(examples PROPERTIES LABELS optimised)
