add_library(host_bench STATIC
    ../synthetic/circuits.c ../synthetic/keys.c
    circuits.c command.c files.c points.c proofs.c report.c request.c throughput.c timing.c
    transforms.c words.c)
target_link_libraries(host_bench PUBLIC host_trials)
