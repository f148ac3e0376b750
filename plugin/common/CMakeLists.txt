add_library(plugin_common STATIC
            checks.c error.c estimate.c group_fft.c loads.c poly.c precompile.c probe.c proving.c
            sized.c stages.c table.c vectors.c word_ntt.c)
target_link_libraries(plugin_common PUBLIC splug_abi)

# The arithmetic of the checks, for every plugin but the reference, which brings its own.
add_library(plugin_arith_checks STATIC arithmetic.c)
target_link_libraries(plugin_arith_checks PRIVATE arith)
