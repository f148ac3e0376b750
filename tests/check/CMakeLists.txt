find_program(PYTHON python3 REQUIRED)

# add_check(NAME LABELS ARGUMENT...) runs `snarkplug check`. tests/cpu does so for the CPU's paths.
function(add_check name labels)
    add_test(NAME check_${name} COMMAND snarkplug_cli check ${ARGN})
    set_tests_properties(check_${name} PROPERTIES LABELS "${labels}")
endfunction()

function(add_emulated_check name labels)
    add_check(emulated_${name} "${labels}" cuda ${ARGN})
    emulate(check_emulated_${name})
endfunction()

# The cases judge the reference by arith/, which shares nothing with it.
add_check(reference optimised reference --quick)
add_check(reference_sanitized "sanitized;full" reference --quick)
add_check(reference_bls12_381 "optimised;full" reference --quick --curve bls12-381)
add_check(reference_bls12_377 "optimised;full" reference --quick --curve bls12-377)
add_check(cpu_large "optimised;full" cpu --log2 14)

# Compiling a unit costs the emulator more than running its cases, so the other curves get those
# that show what is new in them: a full-width r and wider limbs, and another Fq2.
add_emulated_check(bn254 sanitized --quick --curve bn254)
add_emulated_check(bls12_381 sanitized --quick --curve bls12-381 --group g1
                   --entry write,gather,quotient,derivative,msm
                   --case not_below_r,reference,given_c,outputs_and_roots,top_carries)
add_emulated_check(bls12_377 sanitized --quick --curve bls12-377 --entry probe)
add_emulated_check(all_bls12_381 "sanitized;full" --quick --curve bls12-381)
add_emulated_check(all_bls12_377 "sanitized;full" --quick --curve bls12-377)
add_emulated_check(mixed_curves "sanitized;full" --quick --case mixed_curves,arguments)
add_emulated_check(threads "threads;full" --quick --curve bn254 --case order,threads,two_contexts)
add_emulated_check(large "optimised;full" --log2 11 --curve bn254)

# The HIP plugin has the same kernels and entries, with other plans: wavefronts of 64 or 32, and less
# shared memory.
function(add_hip_check name labels architecture)
    add_check(emulated_hip_${name} "${labels}" hip ${ARGN})
    emulate(check_emulated_hip_${name} EMULATOR_AMD_ARCH=${architecture})
endfunction()
add_hip_check(sample optimised gfx90a --quick --curve bn254 --group g1
              --entry write,gather,quotient,derivative,msm)
add_hip_check(bn254 "optimised;full" gfx90a --quick --curve bn254)
add_hip_check(gfx1100 "optimised;full" gfx1100 --quick --curve bn254)
add_hip_check(bls12_381 "optimised;full" gfx942 --quick --curve bls12-381)
add_hip_check(bls12_377 "optimised;full" gfx90a --quick --curve bls12-377)
add_hip_check(large "optimised;full" gfx90a --log2 11 --curve bn254)

foreach(run "whole" "portable" "large;--log2;22")
    list(POP_FRONT run name)
    add_test(NAME check_gpu_${name}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/on_card.sh $<TARGET_FILE:snarkplug_cli> ${run})
    set_tests_properties(check_gpu_${name} PROPERTIES LABELS "optimised;gpu" SKIP_RETURN_CODE 77)
endforeach()
set_tests_properties(check_gpu_portable PROPERTIES
                     ENVIRONMENT SNARKPLUG_NVRTC_OPTIONS=-DPORTABLE_KERNELS)

add_test(NAME check_command
         COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/command.py $<TARGET_FILE:snarkplug_cli>
                 $<TARGET_FILE:cpu_plugin> $<TARGET_FILE:wrong_plugin>)
set_tests_properties(check_command PROPERTIES LABELS optimised)

add_executable(extensions_example ${PROJECT_SOURCE_DIR}/examples/extensions.c)
# Nothing of the project's is in reach but abi/.
set_target_properties(extensions_example PROPERTIES INCLUDE_DIRECTORIES "")
target_link_libraries(extensions_example PRIVATE splug_abi ${CMAKE_DL_LIBS})
foreach(plugin reference cpu)
    add_test(NAME extensions_example_${plugin}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/example.sh $<TARGET_FILE:extensions_example>
                     $<TARGET_FILE:${plugin}_plugin>)
endforeach()
