find_program(PYTHON python3 REQUIRED)
set(python ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR})

# These hold static assertions, so building them is the test.
file(GLOB pins CONFIGURE_DEPENDS pins_*.c)
add_library(abi_pins OBJECT ${pins})
target_include_directories(abi_pins PRIVATE ${PROJECT_SOURCE_DIR}/lib/include)
target_link_libraries(abi_pins PRIVATE splug_abi)

foreach(class Headers Symbols Description)
    string(TOLOWER abi_${class} name)
    add_test(NAME ${name}
             COMMAND ${python}/interfaces.py ${CMAKE_C_COMPILER} ${PROJECT_BINARY_DIR}/lib ${class})
    set_tests_properties(${name} PROPERTIES LABELS optimised SKIP_RETURN_CODE 77)
endforeach()

add_executable(test_loading loading.c)
target_link_libraries(test_loading PRIVATE splug_abi PkgConfig::CMOCKA ${CMAKE_DL_LIBS})

foreach(plugin reference cpu cuda)
    set(file $<TARGET_FILE:${plugin}_plugin>)
    add_test(NAME abi_loading_${plugin} COMMAND test_loading ${file})
    add_test(NAME abi_versions_${plugin} COMMAND ${python}/versions.py $<TARGET_FILE:snarkplug_cli>
             $<TARGET_FILE:resized_plugin> ${file})
endforeach()
add_test(NAME abi_loading_emulated COMMAND test_loading $<TARGET_FILE:cuda_plugin>)
add_test(NAME abi_loading_emulated_hip COMMAND test_loading $<TARGET_FILE:hip_plugin>)

emulate(abi_loading_emulated)
emulate(abi_loading_emulated_hip)
emulate(abi_versions_cuda)
set_tests_properties(abi_loading_emulated abi_loading_emulated_hip PROPERTIES LABELS sanitized)
set_tests_properties(abi_versions_cuda PROPERTIES LABELS "sanitized;full")

add_test(NAME abi_release COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/release.sh ${PROJECT_BINARY_DIR}
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(abi_release PROPERTIES LABELS "optimised;full" SKIP_RETURN_CODE 77)
