add_library(plugin_common STATIC
            checks.c derivative.c error.c estimate.c group_fft.c loads.c points.c poly.c precompile.c probe.c
            proving.c sized.c stages.c table.c vectors.c word_ntt.c)
target_link_libraries(plugin_common PUBLIC splug_abi)

# What needs arith/, for every plugin but the reference, which brings its own arithmetic.
add_library(plugin_arith_checks STATIC arithmetic.c summands.c)
target_link_libraries(plugin_arith_checks PRIVATE arith plugin_common)
