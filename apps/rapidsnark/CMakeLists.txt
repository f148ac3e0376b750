set(here ${CMAKE_CURRENT_SOURCE_DIR})

add_library(rapidsnark_objects OBJECT library.c service.c)
target_include_directories(rapidsnark_objects PUBLIC include)
target_link_libraries(rapidsnark_objects PUBLIC lib_base)

# librapidsnark.so. lib_base defines no public function, so those all come from libsnarkplug.so.
add_library(rapidsnark SHARED $<TARGET_OBJECTS:rapidsnark_objects>)
target_include_directories(rapidsnark INTERFACE
                           "$<BUILD_INTERFACE:${here}/include;${PROJECT_SOURCE_DIR}/lib/include>")
target_link_libraries(rapidsnark PRIVATE snarkplug lib_base)
target_link_options(rapidsnark PRIVATE LINKER:--no-undefined LINKER:-z,nodelete LINKER:--as-needed
                    LINKER:--version-script=${here}/exports.map)
set_target_properties(rapidsnark PROPERTIES VERSION 1.0.0 SOVERSION 1 INSTALL_RPATH $ORIGIN
                      LINK_DEPENDS ${here}/exports.map)

# librapidsnark.a must link with no further flags and clash with nothing. So it is one object that
# holds the parts of the library that proving and verifying reach, and in which only the interface
# is global. Those parts must not call any other library.
set(parts $<TARGET_OBJECTS:rapidsnark_objects> $<TARGET_FILE:lib_core> $<TARGET_FILE:arith>
    $<TARGET_FILE:support>)
add_custom_command(OUTPUT rapidsnark.o
    COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o rapidsnark.o ${parts}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=groth16_*
            --keep-global-symbol=snarkplug_rapidsnark_* --remove-section=.gnu.lto_* rapidsnark.o
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden rapidsnark.o
    DEPENDS ${parts} rapidsnark_objects
    COMMAND_EXPAND_LISTS VERBATIM)
add_library(rapidsnark_static STATIC ${CMAKE_CURRENT_BINARY_DIR}/rapidsnark.o)
target_include_directories(rapidsnark_static INTERFACE
                           "$<BUILD_INTERFACE:${here}/include;${PROJECT_SOURCE_DIR}/lib/include>")
set_target_properties(rapidsnark_static PROPERTIES OUTPUT_NAME rapidsnark LINKER_LANGUAGE C
                      ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})

# These take the same parts, and so none of the libraries that the rest of lib_core needs.
foreach(program prover verifier)
    add_executable(${program} ${program}_main.c)
    target_link_libraries(${program} PRIVATE lib_core)
    target_link_options(${program} PRIVATE LINKER:--as-needed)
endforeach()
