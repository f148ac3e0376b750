add_unit_test(cpu_windows SOURCES windows.c LIBRARIES plugin_common cpu_backend cpu_kernels)
add_unit_test(cpu_budget SOURCES budget.c LIBRARIES plugin_common cpu_backend cpu_kernels)
set_tests_properties(cpu_budget PROPERTIES LABELS threads)

if(TARGET cpu_ifma_4)
    add_cpu_kernels(cpu_emulated ifma -mavx512f -include ${CMAKE_CURRENT_SOURCE_DIR}/ifma_emulation.h)
    add_plugin(cpu_emulated emulated_paths.c)
    target_link_libraries(cpu_emulated_plugin PRIVATE cpu_backend cpu_emulated_4 cpu_emulated_6)
    set_target_properties(cpu_emulated_plugin PROPERTIES
                          LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
endif()
