add_library(arith STATIC constants.c curve.c field.c final_exponentiation.c fq6.c fq12.c inverse.c
            kernels.c pairing.c path.c point.c point_check.c point_forms.c point_mul.c
            point_table.c scalar.c tower_kernels.c)
target_link_libraries(arith PUBLIC splug_abi Threads::Threads)

# The vectoriser would gather limbs from their registers only to store them, and stall the loads.
target_compile_options(arith PRIVATE -fno-tree-vectorize)

# add_tower_ifma(TARGET OPTIONS...) compiles the vector kernels of the pairing into a target, once for
# each width of Fq.
function(add_tower_ifma target)
    foreach(limbs 4 6)
        set(name ${target}_tower_${limbs})
        add_library(${name} OBJECT ${PROJECT_SOURCE_DIR}/arith/tower_ifma.c)
        target_compile_definitions(${name} PRIVATE LIMBS=${limbs})
        target_compile_options(${name} PRIVATE -fno-tree-vectorize ${ARGN})
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${name}>)
    endforeach()
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_tower_ifma(arith -mavx512f -mavx512dq -mavx512ifma)
endif()
