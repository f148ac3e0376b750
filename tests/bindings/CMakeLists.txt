# Node and Python are not built with sanitizers, so these tests run in the optimised build alone.
find_program(PYTHON python3 REQUIRED)
find_program(NODE node)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(built ${PROJECT_BINARY_DIR}/bindings)
set(variables MODULES=${CMAKE_CURRENT_BINARY_DIR}/modules PACKAGE=${built}/node/package
    PYTHONPATH=${built}/python/package SNARKPLUG_PLUGIN=cpu SNARKPLUG_CACHE=
    EMULATOR=${EMULATOR_LIBRARIES})

# add_binding_test(NAME LABELS COMMAND...)
function(add_binding_test name labels)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77
                         ENVIRONMENT "${variables}" FIXTURES_REQUIRED binding_modules)
endfunction()

add_binding_test(binding_modules optimised ${PYTHON} -B ${here}/../witness/circom.py greedy
                 ../../bindings/faults ../../fixtures/groth16/circuits/range_check)
set_tests_properties(binding_modules PROPERTIES FIXTURES_REQUIRED "" FIXTURES_SETUP binding_modules)

add_binding_test(binding_python optimised ${PYTHON} -B ${here}/python.py)
if(NODE AND TARGET node_package)
    add_binding_test(binding_node optimised ${NODE} ${here}/node.js)
    add_binding_test(binding_snarkjs optimised ${NODE} ${here}/change_import.js)
    add_binding_test(binding_packages "full;optimised" ${here}/packages.sh ${PROJECT_SOURCE_DIR})
endif()
