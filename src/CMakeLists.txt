greenroom_layer(base SOURCES base/maths.cpp)

# What a game links. It sees the public headers and nothing else.
add_library(greenroom INTERFACE)
target_include_directories(greenroom INTERFACE ${PROJECT_SOURCE_DIR}/include)
