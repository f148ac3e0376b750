set(EMULATOR_FOLDER ${PROJECT_BINARY_DIR}/tests/emulated_units CACHE PATH
    "Where the emulator keeps compiled units; builds may share it")

# Units are compiled by the C compiler's driver, so that they share the program's sanitizer library.
# ThreadSanitizer has nothing to find in kernels, which run one thread at a time.
set(unit_flags -x c++ -std=c++17 -O1 -g1 -w -fvisibility=hidden -fno-strict-aliasing -fno-exceptions
    -fno-rtti -fno-threadsafe-statics)
if(SNARKPLUG_SANITIZE AND NOT SNARKPLUG_SANITIZE MATCHES thread)
    # The checks left out cost most of the compile time, and a wild pointer still meets the others.
    list(APPEND unit_flags -fsanitize=${SNARKPLUG_SANITIZE} -fno-sanitize-recover=all
         -fno-sanitize=null,pointer-overflow,object-size,nonnull-attribute
         -fno-sanitize-address-use-after-scope)
endif()

# Whatever shapes a compiled unit, apart from its text, is in its folder's name.
set(unit_headers ${CMAKE_CURRENT_LIST_DIR}/unit.h ${CMAKE_CURRENT_LIST_DIR}/intrinsics.hpp
    ${CMAKE_CURRENT_LIST_DIR}/dialect.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${unit_headers})
set(EMULATOR_COMMAND ${CMAKE_C_COMPILER} ${unit_flags})
string(MD5 shape "${EMULATOR_COMMAND} ${CMAKE_C_COMPILER_VERSION}")
foreach(header ${unit_headers})
    file(MD5 ${header} contents)
    string(MD5 shape "${shape} ${contents}")
    list(APPEND EMULATOR_COMMAND -include ${header})
endforeach()
set(EMULATOR_UNITS ${EMULATOR_FOLDER}/${shape})
set(EMULATOR_LIBRARIES ${PROJECT_BINARY_DIR}/tests/lib/emulator)
file(MAKE_DIRECTORY ${EMULATOR_UNITS})

# emulate(TEST [VARIABLE=VALUE...]) runs a test with the emulator in place of the GPU; the variables
# are those of emulator.h, or any others. By hand, or in a script: tests/bin/emulate COMMAND...
function(emulate test)
    set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT LD_LIBRARY_PATH=${EMULATOR_LIBRARIES}
                 SNARKPLUG_CACHE=${EMULATOR_UNITS}/cache SNARKPLUG_KERNELS=${EMULATOR_UNITS}/store
                 SNARKPLUG_NVRTC= SNARKPLUG_HIPRTC= ${ARGN})
endfunction()
