find_package(fmt REQUIRED)

add_library(greenroom_maps STATIC
    map.cpp
    moving_ai.cpp
    reading.cpp
    tiles.cpp)
greenroom_configure(greenroom_maps)
target_include_directories(greenroom_maps PUBLIC ${PROJECT_SOURCE_DIR}/hosts)
target_link_libraries(greenroom_maps PUBLIC greenroom_base PRIVATE fmt::fmt)
