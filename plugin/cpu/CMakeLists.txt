# add_cpu_kernels(NAME PATH OPTIONS...) compiles the kernels for one path, as the object libraries
# NAME_4 and NAME_6 by the limbs of Fq.
function(add_cpu_kernels name path)
    set(folder ${PROJECT_SOURCE_DIR}/plugin/cpu/kernels)
    add_library(${name}_4 OBJECT ${folder}/points.c ${folder}/scalars.c)
    add_library(${name}_6 OBJECT ${folder}/points.c)
    foreach(limbs 4 6)
        target_link_libraries(${name}_${limbs} PRIVATE splug_abi)
        target_compile_definitions(${name}_${limbs} PRIVATE LIMBS=${limbs} PATH=${path}
                                   ADX=$<STREQUAL:${path},adx> IFMA=$<STREQUAL:${path},ifma>)
        # Limbs that were stored one by one stall a vector load.
        target_compile_options(${name}_${limbs} PRIVATE -fno-tree-vectorize
                               -fno-tree-slp-vectorize ${ARGN})
    endforeach()
endfunction()

add_library(cpu_words STATIC)
foreach(bits 16 32 64)
    add_library(cpu_words_${bits} OBJECT words.c)
    target_link_libraries(cpu_words_${bits} PRIVATE splug_abi)
    target_compile_definitions(cpu_words_${bits} PRIVATE WORD_BITS=${bits})
    target_link_libraries(cpu_words PRIVATE cpu_words_${bits})
endforeach()

add_library(cpu_backend OBJECT
            bases.c context.c derivative.c estimate.c matrix.c memory.c packs.c poly.c probe.c quotient.c
            progress.c reorder.c transform.c vectors.c word_ntt.c
            group_fft/group_fft.c group_fft/steps.c
            points/batch.c points/check.c points/multiply.c points/product.c points/row_sums.c
            points/screen.c
            msm/block.c msm/buckets.c msm/msm.c msm/plan.c)
target_link_libraries(cpu_backend PUBLIC splug_abi plugin_arith_checks arith support cpu_words)

add_library(cpu_kernels STATIC kernels/paths.c)
add_cpu_kernels(cpu_portable portable)
target_link_libraries(cpu_kernels PRIVATE cpu_portable_4 cpu_portable_6)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_cpu_kernels(cpu_adx adx)
    add_cpu_kernels(cpu_ifma ifma -mavx512f -mavx512ifma)
    target_link_libraries(cpu_kernels PRIVATE cpu_adx_4 cpu_adx_6 cpu_ifma_4 cpu_ifma_6)
endif()

add_plugin(cpu)
target_link_libraries(cpu_plugin PRIVATE cpu_backend cpu_kernels)
