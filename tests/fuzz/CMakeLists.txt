# libFuzzer comes with clang, whatever builds the rest. The readers are compiled again with coverage
# and sanitizers, and take the place of their plain copies in lib_core.
find_program(FUZZ_COMPILER NAMES clang clang-14)
if(NOT FUZZ_COMPILER OR SNARKPLUG_SANITIZE)
    return()
endif()
execute_process(COMMAND ${FUZZ_COMPILER} -print-runtime-dir OUTPUT_VARIABLE runtimes
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
file(GLOB libfuzzer ${runtimes}/libclang_rt.fuzzer*.a ${runtimes}/../linux/libclang_rt.fuzzer*.a)
if(NOT libfuzzer)
    message(STATUS "No fuzz tests: ${FUZZ_COMPILER} has no libFuzzer")
    return()
endif()

set(root ${PROJECT_SOURCE_DIR})
set(cpu_plugin CPU_PLUGIN="${PROJECT_BINARY_DIR}/lib/snarkplug/cpu.so")
set(compile ${FUZZ_COMPILER} -std=gnu17 -O1 -g1 -fsanitize=fuzzer,address,undefined
    -fno-sanitize-recover=all -D_GNU_SOURCE -DSNARKPLUG_VERSION="${PROJECT_VERSION}" -D${cpu_plugin}
    -I${root} -I${root}/abi -I${root}/lib/include)

# Each object depends on lib_core, which is rebuilt when any of these sources or headers changes.
foreach(source base/input base/json_parser base/text base/utf8 formats/json_document
        formats/container formats/container_writer formats/contributions
        formats/curves formats/json_read formats/json_write formats/number formats/ptau formats/r1cs
        formats/optimized formats/row_index formats/wtns formats/zkey groth16/proof
        groth16/prover groth16/key groth16/verifier)
    string(REPLACE / _ object ${source}.o)
    add_custom_command(OUTPUT ${object} COMMAND ${compile} -c ${root}/lib/${source}.c -o ${object}
                       DEPENDS lib_core VERBATIM)
    list(APPEND objects ${CMAKE_CURRENT_BINARY_DIR}/${object})
endforeach()

foreach(reader zkey opt wtns ptau r1cs json)
    set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fuzz_${reader})
    add_custom_command(OUTPUT ${program}
                       COMMAND ${compile} ${CMAKE_CURRENT_SOURCE_DIR}/${reader}.c ${objects}
                               $<TARGET_FILE:lib_core> $<TARGET_FILE:arith> $<TARGET_FILE:support>
                               ${SODIUM_LIBRARY} -o ${program}
                       DEPENDS ${reader}.c fuzz.h ${objects} lib_core arith support VERBATIM)
    list(APPEND programs ${program})
    # Each run with a .zkey.opt makes a proof.
    set(runs $<IF:$<STREQUAL:${reader},opt>,200,3000>)
    add_test(NAME fuzz_${reader} WORKING_DIRECTORY ${root}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${program} -seed=1 -runs=${runs})
endforeach()
# The interpreter, the tracer and the tape are many files, so these objects depend on their sources
# and headers instead.
file(GLOB calculator CONFIGURE_DEPENDS RELATIVE ${root} ${root}/lib/witness/*/*.c)
file(GLOB calculator_headers ${root}/lib/witness/*/*.h ${root}/lib/witness/calculator.h
     ${root}/lib/base/*.h ${root}/lib/formats/*.h ${root}/arith/*.h ${root}/tests/tape/*.h)
foreach(source ${calculator} lib/formats/wasm.c lib/formats/tape.c tests/tape/random_graph.c)
    string(REPLACE / _ object ${source}.o)
    add_custom_command(OUTPUT ${object}
                       COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${compile} -c ${root}/${source}
                               -o ${object}
                       DEPENDS ${root}/${source} ${calculator_headers} VERBATIM)
    list(APPEND calculator_objects ${CMAKE_CURRENT_BINARY_DIR}/${object})
endforeach()

foreach(reader wasm tape)
    set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fuzz_${reader})
    add_custom_command(OUTPUT ${program}
                       COMMAND ${compile} ${CMAKE_CURRENT_SOURCE_DIR}/${reader}.c
                               ${calculator_objects} $<TARGET_FILE:lib_core> $<TARGET_FILE:arith>
                               $<TARGET_FILE:support> -o ${program}
                       DEPENDS ${reader}.c fuzz.h ${calculator_objects} lib_core arith support
                       VERBATIM)
    list(APPEND programs ${program})
    add_test(NAME fuzz_${reader} WORKING_DIRECTORY ${root}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${program} -seed=1 -runs=600)
endforeach()
set_tests_properties(fuzz_wasm PROPERTIES FIXTURES_REQUIRED tape_modules)

add_custom_target(fuzzers ALL DEPENDS ${programs})
add_dependencies(fuzzers cpu_plugin)

# Gives the targets' sources the project's warnings, and clang-tidy their commands.
add_library(fuzz_sources OBJECT zkey.c opt.c wtns.c ptau.c r1cs.c json.c wasm.c tape.c)
target_link_libraries(fuzz_sources PRIVATE lib_core)
target_compile_definitions(fuzz_sources PRIVATE ${cpu_plugin})
