greenroom_test(debug SOURCES debug_test.cpp LINK Greenroom::debug)

# A game for studio/tests/server to attach to.
add_executable(obedient_game obedient_game.cpp)
greenroom_configure(obedient_game)
target_include_directories(obedient_game PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(obedient_game PRIVATE Greenroom::debug)
