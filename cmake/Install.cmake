# What `cmake --install` copies, in the components core, mpi, server and rapidsnark. Every installed
# file finds the others by a relative path, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(plugin_folder ${CMAKE_INSTALL_LIBDIR}/snarkplug)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/snarkplug)

# install_pkg_config(NAME DESCRIPTION CFLAGS LIBS INSTALL_OPTION...)
function(install_pkg_config name description cflags libs)
    file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
         ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(${PROJECT_SOURCE_DIR}/cmake/package.pc.in pkgconfig/${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${name}.pc
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig ${ARGN})
endfunction()

# ---- core ----

set_target_properties(splug_abi PROPERTIES EXPORT_NAME abi)
install(TARGETS snarkplug splug_abi EXPORT core COMPONENT core
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS snarkplug_cli COMPONENT core)
foreach(plugin cuda_plugin hip_plugin cpu_plugin reference_plugin)
    if(TARGET ${plugin})
        install(TARGETS ${plugin} DESTINATION ${plugin_folder} COMPONENT core)
    endif()
endforeach()
# What `snarkplug precompile` has left beside the built plugin.
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/snarkplug/kernels DESTINATION ${plugin_folder}
        COMPONENT core OPTIONAL)

install(DIRECTORY abi/ lib/include/ TYPE INCLUDE COMPONENT core FILES_MATCHING PATTERN *.h)
install(FILES docs/snarkplug.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT core)
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT core)
if(SNARKPLUG_LICENSES)
    install(DIRECTORY ${SNARKPLUG_LICENSES}/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses
            COMPONENT core)
endif()
install(DIRECTORY docs/ TYPE DOC COMPONENT core PATTERN *.1 EXCLUDE)
# quickstart builds the source tree, and is of no use without it.
install(DIRECTORY examples TYPE DOC COMPONENT core USE_SOURCE_PERMISSIONS PATTERN quickstart EXCLUDE)
file(RELATIVE_PATH docs_to_include ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
install(CODE "set(source [[${PROJECT_SOURCE_DIR}]])
              set(docs [[${CMAKE_INSTALL_DOCDIR}]])
              set(to_include [[${docs_to_include}]])
              include([[${PROJECT_SOURCE_DIR}/cmake/InstallDocs.cmake]])" COMPONENT core)

write_basic_package_version_file(snarkplugConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/snarkplugConfig.cmake ${PROJECT_BINARY_DIR}/snarkplugConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT core)
install(EXPORT core NAMESPACE snarkplug:: DESTINATION ${package_folder} COMPONENT core)
install_pkg_config(snarkplug "${PROJECT_DESCRIPTION}" "-I\${includedir}" "-L\${libdir} -lsnarkplug"
                   COMPONENT core)
install_pkg_config(splug "snarkplug's plugin ABI, headers only" "-I\${includedir}" ""
                   COMPONENT core)

# ---- mpi: apart, so that the core does not depend on Open MPI ----

if(TARGET snarkplug_mpi)
    install(TARGETS snarkplug_mpi COMPONENT mpi)
endif()

# ---- server: apart, so that the core does not depend on libmicrohttpd ----

if(TARGET snarkplug_server)
    install(TARGETS snarkplug_server COMPONENT server)
    install(FILES apps/server/snarkplug.service DESTINATION lib/systemd/system COMPONENT server)
endif()

# ---- rapidsnark: only when asked for, since it overwrites rapidsnark's own files ----

set(on_request COMPONENT rapidsnark EXCLUDE_FROM_ALL)
set(libraries rapidsnark rapidsnark_static)
install(TARGETS ${libraries} EXPORT rapidsnark ${on_request}
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/rapidsnark ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS prover verifier ${on_request})
if(TARGET proverServer)
    install(TARGETS proverServer ${on_request})
endif()
install(DIRECTORY apps/rapidsnark/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/rapidsnark
        ${on_request})
install(EXPORT rapidsnark NAMESPACE snarkplug:: DESTINATION ${package_folder} ${on_request})
install_pkg_config(rapidsnark "rapidsnark's interface, served by snarkplug"
                   "-I\${includedir}/rapidsnark -I\${includedir}" "-L\${libdir} -lrapidsnark"
                   ${on_request})
