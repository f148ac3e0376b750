# The targets node_package and python_package each fill package/ in their build folder with what is
# then packed: the language's files, and under lib/ the library, the plugins and any kernels.

# add_package(LANGUAGE FOLDER FILE...) puts the files, and all that every package has, in FOLDER.
function(add_package language folder)
    set(plugins cuda_plugin hip_plugin cpu_plugin reference_plugin)
    if(SNARKPLUG_TESTS)
        set(always ALL)
    endif()
    add_custom_target(${language}_package ${always}
        COMMAND ${CMAKE_COMMAND} -Dfolder=${folder} "-Dfiles=${ARGN}"
                -Dlibrary=$<TARGET_SONAME_FILE:snarkplug> -Dproject=${PROJECT_SOURCE_DIR}
                -Dlanguage=${language} -Dlicenses=${SNARKPLUG_LICENSES}
                -P ${PROJECT_SOURCE_DIR}/cmake/FillPackage.cmake
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
    add_dependencies(${language}_package snarkplug ${plugins})
endfunction()

add_subdirectory(node)
add_subdirectory(python)
