add_unit_test(key_cache SOURCES cache.c LIBRARIES rapidsnark_files lib_core)
target_link_options(test_key_cache PRIVATE LINKER:--wrap=snarkplug_key_load)
set_tests_properties(key_cache PROPERTIES LABELS threads
                     ENVIRONMENT SNARKPLUG_PLUGIN=${PROJECT_BINARY_DIR}/lib/snarkplug/reference.so)

add_unit_test(job_queue SOURCES jobs.c LIBRARIES host_harness)
set_tests_properties(job_queue PROPERTIES LABELS threads TIMEOUT 120)
