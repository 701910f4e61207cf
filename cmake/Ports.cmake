# What is built for WebAssembly and for Windows, where the greenroom command is not.
if(EMSCRIPTEN)
    # conda-forge pairs Emscripten with an older Binaryen, which is good only as far as -O1.
    add_link_options(-O1 -Wl,--strip-all -Wno-version-check)
    # It is a third of the download, and runs only while a game loads.
    target_compile_options(greenroom_compiler PRIVATE -Oz)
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
