add_library(arith_numbers STATIC numbers.c)
target_link_libraries(arith_numbers PUBLIC arith PkgConfig::GMP PkgConfig::CMOCKA)

foreach(subject field lazy point pairing)
    add_unit_test(arith_${subject} SOURCES ${subject}.c LIBRARIES arith_numbers)
endforeach()

add_test(NAME arith_constants COMMAND ${PROJECT_SOURCE_DIR}/arith/derive_constants.py --check)
set_tests_properties(arith_constants PROPERTIES LABELS optimised)
