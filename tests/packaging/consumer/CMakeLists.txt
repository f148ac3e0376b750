# A user's project, which knows snarkplug only as an installed package.
cmake_minimum_required(VERSION 3.18)
project(consumer C)
find_package(snarkplug 0.1 REQUIRED COMPONENTS rapidsnark)

add_executable(native native.c)
target_link_libraries(native PRIVATE snarkplug::snarkplug snarkplug::abi)

foreach(library rapidsnark rapidsnark_static)
    add_executable(${library} drop_in.c)
    target_link_libraries(${library} PRIVATE snarkplug::${library})
endforeach()
