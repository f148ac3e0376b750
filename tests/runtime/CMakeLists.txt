add_executable(compile_units compile_units.c)
target_link_libraries(compile_units PRIVATE cuda_vendor)

function(add_compile_test name label)
    add_test(NAME nvrtc_${name} COMMAND compile_units ${ARGN})
    set_tests_properties(nvrtc_${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS "${label}"
                         PROCESSORS 2)
endfunction()

add_compile_test(sm_90_bn254 optimised bn254)
add_compile_test(sm_90_words optimised words)
add_compile_test(sm_90_bls12 "full;optimised" bls12)
foreach(architecture 70 75 120)
    add_compile_test(sm_${architecture} "full;optimised" --arch ${architecture})
endforeach()

add_unit_test(nvrtc_signals SOURCES signals.c LIBRARIES cuda_vendor)
set_tests_properties(nvrtc_signals PROPERTIES LABELS optimised)

add_unit_test(cuda_units SOURCES units.c LIBRARIES cuda_vendor emulated_driver)
emulate(cuda_units)
add_test(NAME cuda_command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command.sh
         $<TARGET_FILE:snarkplug_cli>)
emulate(cuda_command)
set_tests_properties(cuda_units cuda_command PROPERTIES LABELS sanitized)

function(add_amd_test name labels)
    add_test(NAME amd_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/amd.sh
             $<TARGET_FILE:compile_units> ${ARGN})
    set_tests_properties(amd_${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS "${labels}")
endfunction()

add_amd_test(bn254 optimised bn254 words32-8)
add_amd_test(others "full;optimised" bls12 words)
