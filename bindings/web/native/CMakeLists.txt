# The library as one WebAssembly module, with the calls that the package's TypeScript declares.
set(declarations ${CMAKE_CURRENT_LIST_DIR}/../src/native.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${declarations})
file(READ ${declarations} text)
string(REGEX MATCHALL "_gr_[a-z_]+" calls "${text}")
list(JOIN calls "," calls)

file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
add_executable(greenroom_wasm ${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp)
set_target_properties(greenroom_wasm PROPERTIES OUTPUT_NAME greenroom)
greenroom_configure(greenroom_wasm)
target_link_libraries(greenroom_wasm PRIVATE greenroom)
# The package reads the file itself under Node.js, so that a bundler meets no module of Node's.
target_link_options(greenroom_wasm PRIVATE
    --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sSTACK_SIZE=2MB
    -sEXPORTED_FUNCTIONS=_malloc,_free,${calls}
    -sEXPORTED_RUNTIME_METHODS=addFunction,removeFunction,HEAPU8
    -sINCOMING_MODULE_JS_API=wasmBinary,locateFile)
