function(add_export_test name)
    add_test(NAME ${name} COMMAND ${ARGN} $<TARGET_FILE:snarkplug_cli>
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

add_export_test(export_texts ${CMAKE_CURRENT_SOURCE_DIR}/texts.sh)
add_export_test(export_contract ${CMAKE_CURRENT_SOURCE_DIR}/contract.js)
add_export_test(tutorial ${CMAKE_CURRENT_SOURCE_DIR}/tutorial.sh)
set_tests_properties(export_contract tutorial PROPERTIES LABELS optimised)
