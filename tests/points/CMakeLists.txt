add_unit_test(points_plans SOURCES plans.c LIBRARIES gpu_entries cuda_vendor)

add_unit_test(points_faults SOURCES faults.c LIBRARIES cuda_rig emulated_driver)
target_compile_definitions(test_points_faults PRIVATE CUDA_PLUGIN="$<TARGET_FILE:cuda_plugin>")
set_tests_properties(points_faults PROPERTIES LABELS sanitized)
emulate(points_faults)

add_unit_test(points_screen SOURCES screen.c ${PROJECT_SOURCE_DIR}/tools/synthetic/bad_points.c
              LIBRARIES plugin_common cpu_backend cpu_kernels)
set_tests_properties(points_screen PROPERTIES LABELS threads)
