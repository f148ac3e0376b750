# Read by cpack for each generator. An archive has a folder of its own, where no name can collide.
if(NOT CPACK_GENERATOR STREQUAL DEB)
    set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
    set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
    set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
endif()
