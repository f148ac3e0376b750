# find_package(snarkplug) gives snarkplug::snarkplug, snarkplug::abi and snarkplug_PLUGIN_DIR. The
# component rapidsnark adds snarkplug::rapidsnark and snarkplug::rapidsnark_static.
include(${CMAKE_CURRENT_LIST_DIR}/core.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/rapidsnark.cmake OPTIONAL)
get_filename_component(snarkplug_PLUGIN_DIR ${CMAKE_CURRENT_LIST_DIR}/../../snarkplug ABSOLUTE)

set(snarkplug_core_FOUND TRUE)
if(TARGET snarkplug::rapidsnark)
    set(snarkplug_rapidsnark_FOUND TRUE)
endif()
foreach(_component ${snarkplug_FIND_COMPONENTS})
    if(snarkplug_FIND_REQUIRED_${_component} AND NOT snarkplug_${_component}_FOUND)
        set(snarkplug_FOUND FALSE)
        set(snarkplug_NOT_FOUND_MESSAGE "The component ${_component} is not installed.")
    endif()
endforeach()
unset(_component)
