add_plugin(reference
           arithmetic.c context.c curves.c derivative.c domain.c estimate.c field.c gather.c group_fft.c msm.c
           point.c points.c poly.c probe.c quotient.c vector.c word_ntt.c)
target_link_libraries(reference_plugin PRIVATE PkgConfig::GMP Threads::Threads)
