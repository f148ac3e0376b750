add_unit_test(formats_writing SOURCES writing.c LIBRARIES lib_core)
add_unit_test(formats_r1cs SOURCES r1cs.c LIBRARIES lib_core)
set_tests_properties(formats_writing formats_r1cs PROPERTIES LABELS "sanitized;threads")
