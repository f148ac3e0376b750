add_executable(same_sums same_sums.c)
target_link_libraries(same_sums PRIVATE lib_core)
