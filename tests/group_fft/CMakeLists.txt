add_executable(test_group_fft tiles.c known.c)
target_link_libraries(test_group_fft PRIVATE lib_core)

function(add_group_fft_test name labels log2_size curves)
    add_test(NAME ${name} COMMAND test_group_fft $<TARGET_FILE:cuda_plugin> ${log2_size} ${curves})
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77)
endfunction()

add_group_fft_test(group_fft_emulated "sanitized;threads" 6 1)
emulate(group_fft_emulated)
add_group_fft_test(group_fft_emulated_full "optimised;full" 9 3)
emulate(group_fft_emulated_full)
add_group_fft_test(group_fft_gpu "optimised;gpu" 19 3)
