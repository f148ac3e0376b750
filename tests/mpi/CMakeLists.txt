if(NOT TARGET snarkplug_mpi)
    return()
endif()
find_program(PYTHON python3 REQUIRED)

# add_mpi_test(NAME LABELS PLUGIN CLASSES...) runs those classes of ranks.py. Open MPI leaks.
function(add_mpi_test name labels plugin)
    add_test(NAME ${name} COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/ranks.py
             ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:snarkplug_mpi> $<TARGET_FILE:snarkplug_cli>
             $<TARGET_FILE:${plugin}_plugin> ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS "${labels}"
                         ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endfunction()

add_mpi_test(mpi_results optimised cpu Results Sharing)
add_mpi_test(mpi_failures sanitized cpu Failures)
add_mpi_test(mpi_cards optimised cuda Cards)
emulate(mpi_cards EMULATOR_DEVICES=3)
add_mpi_test(mpi_long_messages "optimised;full" cpu LongMessages)
