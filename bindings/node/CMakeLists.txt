find_path(NODE_API_FOLDER node_api.h PATH_SUFFIXES node
          PATHS ${PROJECT_SOURCE_DIR}/ci/node_modules/node-api-headers/include /usr/include)
if(NOT NODE_API_FOLDER)
    message(STATUS "No node_api.h: the package for Node is left out")
    return()
endif()

# Node supplies the napi_ functions. The addon is never unloaded, since it holds the prover that all
# of a process's worker threads use.
set(package ${CMAKE_CURRENT_BINARY_DIR}/package)
file(GLOB sources CONFIGURE_DEPENDS native/*.c)
add_library(node_addon MODULE EXCLUDE_FROM_ALL ${sources})
target_include_directories(node_addon SYSTEM PRIVATE ${NODE_API_FOLDER})
target_compile_definitions(node_addon PRIVATE NAPI_VERSION=8)
target_link_libraries(node_addon PRIVATE snarkplug Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(node_addon PRIVATE LINKER:-z,nodelete)
set_target_properties(node_addon PROPERTIES PREFIX "" OUTPUT_NAME snarkplug SUFFIX .node
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                      BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/lib)

string(REPLACE x86_64 x64 processor ${CMAKE_SYSTEM_PROCESSOR})
string(REPLACE aarch64 arm64 processor ${processor})
configure_file(package.json.in configured/package.json @ONLY)
file(GLOB files CONFIGURE_DEPENDS *.js *.mjs *.d.ts *.d.mts)
add_package(node ${package} ${files} ${CMAKE_CURRENT_BINARY_DIR}/configured/package.json
            $<TARGET_FILE:node_addon>)
add_dependencies(node_package node_addon)
