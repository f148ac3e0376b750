# Inputs with known results, and the means to run them on a plugin's table.
add_library(host_trials STATIC
    ../synthetic/bad_points.c ../synthetic/points.c ../synthetic/polynomials.c
    ../synthetic/scalars.c ../synthetic/shapes.c
    handles.c matrices.c options.c sums.c transforms.c trial.c words.c)
target_link_libraries(host_trials PUBLIC host_cli)

# The conformance suite and its commands.
add_library(host_check STATIC
    command.c poly_steps.c probe_command.c refusals.c suite.c workload.c
    cases/arguments.c cases/context.c cases/extension_arguments.c cases/gather.c cases/group_fft.c
    cases/load_arguments.c cases/memory.c cases/msm.c cases/msm_jobs.c cases/pointwise.c
    cases/poly.c cases/probe.c cases/process.c cases/quotient.c cases/table.c cases/vectors.c
    cases/word_ntt.c)
target_link_libraries(host_check PUBLIC host_trials)
