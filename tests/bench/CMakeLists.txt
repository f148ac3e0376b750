find_program(PYTHON python3 REQUIRED)

# add_bench_test(NAME PLUGIN CLASSES...) runs those classes of command.py.
function(add_bench_test name plugin)
    add_test(NAME ${name} COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/command.py
             $<TARGET_FILE:snarkplug_cli> $<TARGET_FILE:${plugin}_plugin>
             $<TARGET_FILE:wrong_plugin> ${ARGN})
endfunction()

add_bench_test(bench cpu Sample Reports WrongPlugins Misuse Chart)
set_tests_properties(bench PROPERTIES LABELS threads)

add_bench_test(bench_emulated cuda Sample)
emulate(bench_emulated)
set_tests_properties(bench_emulated PROPERTIES LABELS "sanitized;full")
