# Run by `cmake --install`, after the pages have been copied. In the source tree they link to headers
# and examples, which are installed elsewhere, and to sources, which are not installed at all.
# In: `source`, `docs` (the installed folder, as GNUInstallDirs gives it) and `to_include`.
if(NOT IS_ABSOLUTE "${docs}")
    set(docs "${CMAKE_INSTALL_PREFIX}/${docs}")
endif()
file(GLOB pages RELATIVE "${source}/docs" "${source}/docs/*.md")
foreach(page ${pages})
    file(READ "${source}/docs/${page}" text)
    string(REGEX REPLACE "\\]\\(\\.\\./(abi|lib/include)/?" "](<include>/" text "${text}")
    string(REPLACE "](../examples" "](examples" text "${text}")
    string(REPLACE "](examples/quickstart" "](../quickstart" text "${text}")
    string(REGEX REPLACE "\\[([^][]*)\\]\\(\\.\\./[^)]*\\)" "\\1" text "${text}")
    string(REPLACE "](<include>/" "](${to_include}/" text "${text}")
    file(WRITE "$ENV{DESTDIR}${docs}/${page}" "${text}")
endforeach()
