# Writes OUTPUT, which defines the table of embedded.h with the text of each of FILES.
set(arrays "")
set(rows "")
foreach(path ${FILES})
    get_filename_component(name ${path} NAME)
    string(MAKE_C_IDENTIFIER "text_${name}" array)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${name}\", (const char *)${array}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"plugin/gpu/units/embedded.h\"\n${arrays}"
     "const embedded_file embedded_files[] = {\n${rows}    {0, 0}};\n")
