# Run by the targets of bindings/CMakeLists.txt. Files that have not changed are not copied again.
# In: `folder`, `files`, `library` (the built one), `project`, `language` and `licenses`.
get_filename_component(built ${library} DIRECTORY)
file(COPY ${files} ${project}/LICENSE DESTINATION ${folder})
# Neither a wheel nor an npm package can hold a symbolic link.
configure_file(${library} ${folder}/lib/libsnarkplug.so.1 COPYONLY)
file(COPY ${built}/snarkplug DESTINATION ${folder}/lib)
if(licenses)
    file(COPY ${licenses}/ DESTINATION ${folder}/licenses)
endif()

# The binding's page is the package's README, without its links to the other pages.
file(READ ${project}/docs/${language}.md text)
string(REGEX REPLACE "\\[([^][]*)\\]\\([a-z]+\\.md[^)]*\\)" "\\1" text "${text}")
file(WRITE ${folder}/README.md "${text}")
