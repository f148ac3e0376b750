add_library(arith_numbers STATIC numbers.c)
target_link_libraries(arith_numbers PUBLIC arith PkgConfig::GMP PkgConfig::CMOCKA)

foreach(subject field lazy point pairing)
    add_unit_test(arith_${subject} SOURCES ${subject}.c LIBRARIES arith_numbers)
endforeach()

# The pairing's vector kernels on any x86-64 processor. These objects come before those of arith.
if(TARGET arith_tower_4)
    add_unit_test(arith_pairing_emulated SOURCES pairing.c LIBRARIES arith_numbers)
    target_compile_definitions(test_arith_pairing_emulated PRIVATE IFMA_EMULATED)
    add_tower_ifma(test_arith_pairing_emulated -O1 -Wno-psabi
                   -include ${CMAKE_CURRENT_SOURCE_DIR}/lanes_emulation.h)
endif()

add_test(NAME arith_constants COMMAND ${PROJECT_SOURCE_DIR}/arith/derive_constants.py --check)
set_tests_properties(arith_constants PROPERTIES LABELS optimised)
