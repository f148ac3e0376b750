cmake_minimum_required(VERSION 3.18)
project(snarkplug VERSION 0.1.0 DESCRIPTION "Groth16 proving back end" LANGUAGES C)

option(SNARKPLUG_TESTS "Build the tests, which need cmocka and a C++ compiler" OFF)
option(SNARKPLUG_WERROR "Treat warnings as errors" OFF)
set(SNARKPLUG_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(SNARKPLUG_LICENSES "" CACHE PATH "The licences of libraries that are linked in, for the packages")

include(cmake/Toolchain.cmake)
include(cmake/Plugin.cmake)

add_library(splug_abi INTERFACE)
target_include_directories(splug_abi INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/abi>)

add_subdirectory(support)
add_subdirectory(arith)
add_subdirectory(plugin/common)
add_subdirectory(reference)
add_subdirectory(plugin/cpu)
add_subdirectory(plugin/gpu)
add_subdirectory(lib library) # The build's own lib/ holds the built libraries.
add_subdirectory(tools)
add_subdirectory(apps)
add_subdirectory(bindings)

include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(SNARKPLUG_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
