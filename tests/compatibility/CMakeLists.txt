# Each release's game, for tests/examples/transcripts_test.cpp to run.
foreach(release 1.0)
    add_executable(game-${release} ${release}/game.c)
    greenroom_configure(game-${release})
    target_link_libraries(game-${release} PRIVATE greenroom)
    add_dependencies(test_examples game-${release})
endforeach()
