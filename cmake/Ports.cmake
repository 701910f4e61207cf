# What is built for WebAssembly and for Windows, where the greenroom command is not.
if(EMSCRIPTEN)
    add_subdirectory(bindings/web/native)
    # From here on there are exceptions, which the library and its package do without.
    add_compile_options(-fwasm-exceptions)
    add_link_options(-fwasm-exceptions)
endif()

add_subdirectory(hosts/stage/maps)
add_subdirectory(hosts/stage)
add_subdirectory(tests/package/stroller)

if(EMSCRIPTEN)
    add_subdirectory(hosts/soccer)
    add_subdirectory(tools/playground)
endif()
