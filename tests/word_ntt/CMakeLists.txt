add_executable(word_ntt_passes passes.c)
target_link_libraries(word_ntt_passes PRIVATE splug_abi ${CMAKE_DL_LIBS})

function(add_word_test name labels)
    add_test(NAME word_ntt_${name} COMMAND word_ntt_passes $<TARGET_FILE:cuda_plugin>
             $<TARGET_FILE:reference_plugin> ${ARGN})
    set_tests_properties(word_ntt_${name} PROPERTIES LABELS "${labels}")
endfunction()

# sm_75 has the least shared memory, so two passes start at 2^13 or 2^14. Three start at 2^21.
add_word_test(passes "full;sanitized" 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17)
emulate(word_ntt_passes EMULATOR_ARCH=75)
add_word_test(passes_gpu gpu 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 21)
set_tests_properties(word_ntt_passes_gpu PROPERTIES SKIP_RETURN_CODE 77)
