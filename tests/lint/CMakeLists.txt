add_test(NAME lint_includes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/includes.sh
         ${PROJECT_SOURCE_DIR}/ci/includes.py)
set_tests_properties(lint_includes PROPERTIES LABELS optimised)
