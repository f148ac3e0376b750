add_executable(compile_units compile_units.c usage_cuda.c)
target_link_libraries(compile_units PRIVATE cuda_vendor)
add_executable(compile_units_hip compile_units.c usage_hip.c)
target_link_libraries(compile_units_hip PRIVATE hip_vendor)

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
target_compile_definitions(test_nvrtc_signals PRIVATE ARCHITECTURE="sm_90")

add_unit_test(hiprtc_signals SOURCES signals.c LIBRARIES hip_vendor)
set_tests_properties(hiprtc_signals PROPERTIES LABELS "full;optimised")
target_compile_definitions(test_hiprtc_signals PRIVATE ARCHITECTURE="gfx90a")

# hipRTC compiles one unit at a time in a process, so these are many tests.
foreach(architecture 90a 942 1100)
    foreach(units bn254 bls12-381 bls12-377 words)
        set(name hiprtc_gfx${architecture}_${units})
        add_test(NAME ${name} COMMAND compile_units_hip --arch ${architecture} ${units})
        set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS "full;optimised")
    endforeach()
endforeach()

add_unit_test(cuda_units SOURCES units.c LIBRARIES cuda_vendor emulated_driver)
emulate(cuda_units)
add_test(NAME cuda_command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command.sh
         $<TARGET_FILE:snarkplug_cli>)
emulate(cuda_command)
add_test(NAME hip_command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hip.sh $<TARGET_FILE:snarkplug_cli>)
emulate(hip_command)
set_tests_properties(cuda_units cuda_command hip_command PROPERTIES LABELS sanitized)

# A quick look at the kernels as AMD's compiler sees them, which needs no ROCm.
add_test(NAME amd_bn254 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/amd.sh $<TARGET_FILE:compile_units>
         bn254 words32-8)
set_tests_properties(amd_bn254 PROPERTIES SKIP_RETURN_CODE 77 LABELS optimised)
