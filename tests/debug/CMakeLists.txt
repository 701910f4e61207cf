greenroom_test(debug SOURCES debug_test.cpp LINK Greenroom::debug)

# Games for studio/tests/server to attach to.
add_executable(obedient_game obedient_game.cpp)
greenroom_configure(obedient_game)
target_include_directories(obedient_game PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(obedient_game PRIVATE Greenroom::debug)

add_executable(postie ${PROJECT_SOURCE_DIR}/examples/embed-c/main.c)
set_target_properties(postie PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_compile_definitions(postie PRIVATE WITH_STUDIO)
target_link_libraries(postie PRIVATE Greenroom::debug)
