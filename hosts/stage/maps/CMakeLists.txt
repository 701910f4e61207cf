# The readers need libraries that the web and windows presets do not have.
if(GREENROOM_PORTS)
    add_library(greenroom_maps STATIC without_readers.cpp)
    greenroom_configure(greenroom_maps)
    target_include_directories(greenroom_maps PUBLIC ${PROJECT_SOURCE_DIR}/hosts)
    target_link_libraries(greenroom_maps PUBLIC greenroom_base)
    return()
endif()

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
# Debian's Recast comes with neither a CMake package nor a pkg-config file.
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)

add_library(greenroom_maps STATIC
    map.cpp
    moving_ai.cpp
    reading.cpp
    tiles.cpp
    mesh/bake.cpp
    mesh/footings.cpp
    mesh/level.cpp
    mesh/mesh.cpp
    mesh/obj.cpp
    tiled/element.cpp
    tiled/json.cpp
    tiled/layer_data.cpp
    tiled/layers.cpp
    tiled/object_layer.cpp
    tiled/outline.cpp
    tiled/tile_layer.cpp
    tiled/tiled.cpp
    tiled/tilesets.cpp
    tiled/traits.cpp
    tiled/xml.cpp)
greenroom_configure(greenroom_maps)
greenroom_compile_in_batches(greenroom_maps)
target_include_directories(greenroom_maps PUBLIC ${PROJECT_SOURCE_DIR}/hosts)
target_include_directories(greenroom_maps SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
target_link_libraries(greenroom_maps
    PUBLIC greenroom_base
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::zstd pugixml::pugixml ZLIB::ZLIB
        ${RECAST_LIBRARY})
