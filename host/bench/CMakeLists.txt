add_library(host_bench STATIC command.c proofs.c report.c throughput.c)
target_link_libraries(host_bench PUBLIC host_trials)
