# lib/base by itself, for code that takes the rest from libsnarkplug.so.
file(GLOB base_sources CONFIGURE_DEPENDS base/*.c)
add_library(lib_base_objects OBJECT ${base_sources})
target_include_directories(lib_base_objects PUBLIC include)
target_link_libraries(lib_base_objects PUBLIC splug_abi support)
add_library(lib_base STATIC)
target_link_libraries(lib_base PUBLIC lib_base_objects)

# All of the library, with its internals in reach of the project's programs and tests.
file(GLOB sources CONFIGURE_DEPENDS */*.c */*/*.c)
list(REMOVE_ITEM sources ${base_sources})
add_library(lib_core STATIC ${sources} $<TARGET_OBJECTS:lib_base_objects>)
target_include_directories(lib_core PUBLIC include)
target_link_libraries(lib_core PUBLIC splug_abi support arith ${SODIUM_LIBRARY} Threads::Threads
                      ${CMAKE_DL_LIBS})

# As in arith/, the vectoriser would stall on limbs that have just been stored.
set_property(SOURCE witness/tape/execute.c witness/wasm/operators.c PROPERTY COMPILE_OPTIONS
             -fno-tree-vectorize)

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(SOURCE engine/loader.c PROPERTY COMPILE_DEFINITIONS
             SNARKPLUG_BIN_TO_LIB="${bin_to_lib}"
             SNARKPLUG_INSTALLED_PLUGINS="${CMAKE_INSTALL_FULL_LIBDIR}/snarkplug")

# libsnarkplug.so. It is never unloaded, since it may have installed a signal handler.
add_library(snarkplug SHARED version.c)
target_include_directories(snarkplug PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(snarkplug PRIVATE -Wl,--whole-archive lib_core -Wl,--no-whole-archive)
target_link_options(snarkplug PRIVATE LINKER:--no-undefined LINKER:-z,nodelete
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(snarkplug PROPERTIES VERSION 1.0.0 SOVERSION 1
                      LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
