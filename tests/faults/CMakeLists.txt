add_library(failing_allocator SHARED allocator.c)
foreach(function malloc calloc realloc aligned_alloc strdup asprintf realpath fopen fdopen
        open_memstream mmap pthread_create)
    target_link_options(failing_allocator INTERFACE LINKER:--wrap=${function})
endforeach()

# The GPU plugins' own objects, linked once more so that their allocations can fail.
foreach(vendor cuda hip)
    add_plugin(${vendor}_failing)
    target_link_libraries(${vendor}_failing_plugin PRIVATE gpu_entries ${vendor}_vendor
                          failing_allocator)
    set_target_properties(${vendor}_failing_plugin PROPERTIES
                          LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
endforeach()

add_executable(fault_sweep scenarios.c sweep.c)
target_link_libraries(fault_sweep PRIVATE lib_core emulated_driver failing_allocator)
add_dependencies(fault_sweep cuda_plugin cuda_failing_plugin hip_plugin hip_failing_plugin emulator)

# A sweep whose name starts with faults_hip is on the HIP plugin.
function(add_sweep name labels scenario kind)
    set(vendor cuda)
    if(name MATCHES ^faults_hip)
        set(vendor hip)
    endif()
    set(plugin ${vendor}_plugin)
    if(kind STREQUAL host)
        set(plugin ${vendor}_failing_plugin)
    endif()
    add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
             COMMAND fault_sweep $<TARGET_FILE:${plugin}> ${scenario} ${kind} ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS "${labels}")
    emulate(${name})
endfunction()

# The quick run takes every call of the plainest proof, and a sample of the rest.
foreach(kind driver loss nvrtc host)
    foreach(scenario often split prepare)
        add_sweep(faults_${scenario}_${kind} "full;sanitized" ${scenario} ${kind} 1)
        add_sweep(faults_hip_${scenario}_${kind} "full;optimised" ${scenario} ${kind} 1)
    endforeach()
    add_sweep(faults_once_${kind}_sanitized "full;sanitized" once ${kind} 1)
    add_sweep(faults_once_${kind} optimised once ${kind} 1)
    add_sweep(faults_hip_once_${kind} optimised once ${kind} 1)
endforeach()
add_sweep(faults_sample_driver sanitized often driver 41)
add_sweep(faults_sample_host sanitized often host 17)
add_sweep(faults_sample_prepare sanitized prepare driver 29)
add_sweep(faults_setup_driver "full;sanitized" setup driver 7)
add_sweep(faults_setup_host "full;sanitized" setup host 1)
foreach(kind driver loss host)
    add_sweep(faults_tight_${kind} "full;optimised" tight ${kind} 1)
endforeach()

add_executable(test_cuda_threads scenarios.c threads.c)
target_link_libraries(test_cuda_threads PRIVATE lib_core emulated_driver)
add_dependencies(test_cuda_threads cuda_plugin emulator)
foreach(memory 1G 1M)
    add_test(NAME cuda_threads_${memory} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
             COMMAND test_cuda_threads $<TARGET_FILE:cuda_plugin> ${memory})
    set_tests_properties(cuda_threads_${memory} PROPERTIES LABELS "full;sanitized;threads")
    emulate(cuda_threads_${memory} EMULATOR_DEVICES=2)
endforeach()

add_executable(test_faults_queued queued.c)
target_link_libraries(test_faults_queued PRIVATE cuda_rig emulated_driver)
add_test(NAME faults_queued COMMAND test_faults_queued $<TARGET_FILE:cuda_plugin>)
set_tests_properties(faults_queued PROPERTIES LABELS sanitized)
emulate(faults_queued)
