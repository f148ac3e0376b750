file(GLOB files CONFIGURE_DEPENDS snarkplug/*.py snarkplug/py.typed)
add_package(python ${CMAKE_CURRENT_BINARY_DIR}/package/snarkplug ${files})
