find_package(MPI COMPONENTS C)
if(NOT MPI_C_FOUND)
    message(STATUS "No MPI: snarkplug-mpi is left out")
    return()
endif()

add_executable(snarkplug_mpi farm.c main.c messages.c node.c prove.c ptau.c split.c spread.c
               ../cli/prove.c)
target_link_libraries(snarkplug_mpi PRIVATE apps_common MPI::MPI_C PkgConfig::XXHASH)
set_target_properties(snarkplug_mpi PROPERTIES OUTPUT_NAME snarkplug-mpi)
