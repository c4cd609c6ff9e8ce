# The Lua module is the C header's declarations and a little code. LuaJIT has no preprocessor, so they are cut out here.
set(header ${PROJECT_SOURCE_DIR}/runtime/c/include/overland/overland.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX REPLACE "^.*extern \"C\" {\n#endif\n(.*)#ifdef __cplusplus.*$" "\\1" declarations "${declarations}")
string(REGEX REPLACE " *//[^\n]*" "" declarations "${declarations}")
string(REGEX REPLACE "OVERLAND_C_API[ \n]" "" declarations "${declarations}")
string(REGEX REPLACE "\n\n+" "\n" declarations "${declarations}")
configure_file(lua/overland.lua.in ${PROJECT_BINARY_DIR}/lua/overland.lua @ONLY)
