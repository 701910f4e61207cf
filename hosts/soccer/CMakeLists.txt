find_package(fmt REQUIRED)

# What the players and the practice pitch agree on.
add_library(greenroom_soccer_game STATIC
    game/calls.cpp game/expression.cpp game/field.cpp game/parameters.cpp)
greenroom_configure(greenroom_soccer_game)
greenroom_compile_in_batches(greenroom_soccer_game)
target_include_directories(greenroom_soccer_game PUBLIC ${PROJECT_SOURCE_DIR}/hosts)
target_link_libraries(greenroom_soccer_game PUBLIC greenroom_base fmt::fmt)
