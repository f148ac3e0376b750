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

# add_ceremony_test(NAME LABELS SCRIPT PLUGIN CLASSES...) does the same for the other commands.
function(add_ceremony_test name labels script plugin)
    add_test(NAME ${name} COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}
             $<TARGET_FILE:snarkplug_cli> $<TARGET_FILE:${plugin}_plugin> ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77)
endfunction()

add_ceremony_test(ceremony_bytes_cpu threads agreement.py cpu Small)
add_ceremony_test(ceremony_bytes_reference "optimised;full" agreement.py reference Small)
add_ceremony_test(ceremony_bytes_emulated "optimised;full" agreement.py cuda Small)
emulate(ceremony_bytes_emulated)
add_ceremony_test(ceremony_stray optimised agreement.py cpu Stray)
add_ceremony_test(ceremony_large "optimised;full" agreement.py cpu Large)
add_ceremony_test(ceremony_on_card gpu agreement.py cuda Small Stray Large)
set_tests_properties(ceremony_on_card PROPERTIES ENVIRONMENT NEEDS_CARD=1)
add_ceremony_test(ceremony_snarkjs "optimised;full" agreement.py cpu Alternating)

add_ceremony_test(ceremony_verification "" verification.py cpu)
add_ceremony_test(ceremony_usage "" usage.py cpu Refusals Reports Terminal)

add_library(faulty_points_plugin MODULE faulty_points.c)
target_link_libraries(faulty_points_plugin PRIVATE arith ${CMAKE_DL_LIBS})
set_target_properties(faulty_points_plugin PROPERTIES PREFIX "" OUTPUT_NAME cuda
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/faulty_points)
add_ceremony_test(ceremony_faulty_device optimised usage.py faulty_points FaultyDevice)
set_tests_properties(ceremony_faulty_device PROPERTIES
                     ENVIRONMENT WRAPPED_PLUGIN=$<TARGET_FILE:cpu_plugin>)

add_unit_test(ceremony_calls SOURCES calls.c LIBRARIES lib_core)
add_unit_test(ceremony_wiping SOURCES wiping.c LIBRARIES lib_core)
set_tests_properties(ceremony_calls ceremony_wiping PROPERTIES
                     ENVIRONMENT SNARKPLUG_PLUGIN=$<TARGET_FILE:cpu_plugin>)
set_tests_properties(ceremony_calls PROPERTIES LABELS threads)
set_tests_properties(ceremony_wiping PROPERTIES LABELS optimised)
