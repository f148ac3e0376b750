# Inputs with known results, and the means to run them on a plugin's table.
add_library(host_trials STATIC
    ../synthetic/bad_points.c ../synthetic/points.c ../synthetic/polynomials.c
    ../synthetic/scalars.c ../synthetic/shapes.c
    handles.c matrices.c options.c sums.c transforms.c trial.c words.c)
target_link_libraries(host_trials PUBLIC host_cli)

# The conformance suite and its commands.
add_library(host_check STATIC
    command.c suite.c
    cases/gather.c cases/group_fft.c cases/msm.c cases/msm_jobs.c cases/probe.c cases/quotient.c
    cases/vectors.c)
target_link_libraries(host_check PUBLIC host_trials)
