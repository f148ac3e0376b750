# Plugins that stand in front of a real one.
foreach(name resized wrong)
    add_library(${name}_plugin MODULE ${name}.c)
    target_link_libraries(${name}_plugin PRIVATE splug_abi ${CMAKE_DL_LIBS})
    set_target_properties(${name}_plugin PROPERTIES PREFIX "" OUTPUT_NAME ${name})
endforeach()
