add_executable(compile_units compile_units.c)
target_link_libraries(compile_units PRIVATE cuda_runtime)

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
