find_program(PYTHON python3 REQUIRED)

# add_prepare_test(NAME PLUGIN CLASSES...) runs those classes of command.py.
function(add_prepare_test name plugin)
    add_test(NAME ${name} COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/command.py
             $<TARGET_FILE:snarkplug_cli> $<TARGET_FILE:${plugin}_plugin> ${ARGN})
endfunction()

add_unit_test(ceremony SOURCES library.c LIBRARIES lib_core)
set_tests_properties(ceremony PROPERTIES LABELS threads
                     ENVIRONMENT SNARKPLUG_PLUGIN=$<TARGET_FILE:reference_plugin>)

add_prepare_test(prepare_reference reference Bytes Points Inputs Outputs LongWork)
add_prepare_test(prepare_cpu cpu Bytes Points)

add_prepare_test(prepare_emulated cuda Bytes Points Devices)
emulate(prepare_emulated EMULATOR_DEVICES=3)
set_tests_properties(prepare_emulated PROPERTIES LABELS "sanitized;threads")
