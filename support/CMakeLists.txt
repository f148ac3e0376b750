add_library(support STATIC pool.c processors.c)
target_link_libraries(support PUBLIC Threads::Threads)
