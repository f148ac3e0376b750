# libmicrohttpd brings GnuTLS along, so only these two programs link it.
pkg_check_modules(MICROHTTPD IMPORTED_TARGET libmicrohttpd>=0.9.71)
if(NOT MICROHTTPD_FOUND)
    message(STATUS "No libmicrohttpd: snarkplug-server and proverServer are left out")
    return()
endif()

set(http_sources ${CMAKE_CURRENT_SOURCE_DIR}/http.c ${CMAKE_CURRENT_SOURCE_DIR}/listener.c
    ${CMAKE_CURRENT_SOURCE_DIR}/message.c)
add_library(server_http STATIC ${http_sources})
target_link_libraries(server_http PUBLIC apps_common PRIVATE PkgConfig::MICROHTTPD)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${http_sources})
add_executable(snarkplug_server ${sources})
target_link_libraries(snarkplug_server PRIVATE server_http)
set_target_properties(snarkplug_server PROPERTIES OUTPUT_NAME snarkplug-server)

file(GLOB sources CONFIGURE_DEPENDS rapidsnark/*.c)
add_executable(proverServer ${sources})
target_link_libraries(proverServer PRIVATE server_http)
