add_unit_test(cpu_windows SOURCES windows.c LIBRARIES plugin_common cpu_backend cpu_kernels)
add_unit_test(cpu_cancel SOURCES cancel.c LIBRARIES plugin_common cpu_backend cpu_kernels)
add_unit_test(cpu_budget SOURCES budget.c LIBRARIES plugin_common cpu_backend cpu_kernels)
set_tests_properties(cpu_budget PROPERTIES LABELS threads)

add_unit_test(cpu_allocation SOURCES allocation.c LIBRARIES plugin_common cpu_backend cpu_kernels)
foreach(function malloc calloc posix_memalign free pthread_create)
    target_link_options(test_cpu_allocation PRIVATE LINKER:--wrap=${function})
endforeach()

# add_cpu_check(NAME PLUGIN PATH [FLAG]) runs the conformance suite on one path, where the processor
# has the flag: a sample as NAME, and the whole as NAME_whole.
function(add_cpu_check name plugin path)
    set(command $<TARGET_FILE:snarkplug_cli> check $<TARGET_FILE:${plugin}_plugin> --threads 3)
    if(ARGN)
        list(PREPEND command ${CMAKE_CURRENT_SOURCE_DIR}/with_instructions.sh ${ARGN})
    endif()
    add_test(NAME ${name} COMMAND ${command} --quick)
    add_test(NAME ${name}_whole COMMAND ${command})
    set_tests_properties(${name} ${name}_whole PROPERTIES SKIP_RETURN_CODE 77
                         ENVIRONMENT SNARKPLUG_CPU=${path})
    set_tests_properties(${name}_whole PROPERTIES LABELS "full;optimised")
endfunction()

add_cpu_check(cpu_portable cpu portable)
set_tests_properties(cpu_portable PROPERTIES LABELS threads)

if(TARGET cpu_ifma_4)
    add_cpu_kernels(cpu_emulated ifma -mavx512f -include ${CMAKE_CURRENT_SOURCE_DIR}/ifma_emulation.h)
    add_plugin(cpu_emulated emulated_paths.c)
    target_link_libraries(cpu_emulated_plugin PRIVATE cpu_backend cpu_emulated_4 cpu_emulated_6)
    set_target_properties(cpu_emulated_plugin PROPERTIES
                          LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})

    add_cpu_check(cpu_adx cpu adx adx)
    add_cpu_check(cpu_ifma cpu ifma avx512ifma)
    add_cpu_check(cpu_ifma_emulated cpu_emulated auto avx512f)
endif()
