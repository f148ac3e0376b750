add_unit_test(pool SOURCES pool.c LIBRARIES support)
