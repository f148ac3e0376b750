add_library(arith STATIC constants.c curve.c field.c final_exponentiation.c fq6.c fq12.c inverse.c
            kernels.c pairing.c path.c point.c point_check.c point_forms.c point_mul.c
            point_table.c scalar.c)
target_link_libraries(arith PUBLIC splug_abi Threads::Threads)

# The vectoriser would gather limbs from their registers only to store them, and stall the loads.
target_compile_options(arith PRIVATE -fno-tree-vectorize)
