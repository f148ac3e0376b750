if(TARGET cpu_ifma_4)
    add_cpu_kernels(cpu_emulated ifma -mavx512f -include ${CMAKE_CURRENT_SOURCE_DIR}/ifma_emulation.h)
    add_plugin(cpu_emulated emulated_paths.c)
    target_link_libraries(cpu_emulated_plugin PRIVATE cpu_backend cpu_emulated_4 cpu_emulated_6)
    set_target_properties(cpu_emulated_plugin PROPERTIES
                          LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
endif()
