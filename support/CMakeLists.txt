add_library(support STATIC cgroup.c folders.c memory.c pool.c processors.c)
target_link_libraries(support PUBLIC Threads::Threads)
