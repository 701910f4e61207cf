greenroom_find_headers(fmt)

# What the players and the practice pitch agree on.
add_library(greenroom_soccer_game STATIC
    game/calls.cpp game/expression.cpp game/field.cpp game/parameters.cpp)
greenroom_configure(greenroom_soccer_game)
greenroom_compile_in_batches(greenroom_soccer_game)
target_include_directories(greenroom_soccer_game PUBLIC ${PROJECT_SOURCE_DIR}/hosts)
target_link_libraries(greenroom_soccer_game PUBLIC greenroom_base fmt::fmt)

# A stand-in for rcssserver.
add_library(greenroom_soccer_pitch STATIC
    pitch/actions.cpp pitch/body_sense.cpp pitch/commands.cpp pitch/cycle.cpp pitch/ground.cpp
    pitch/hearing.cpp pitch/joining.cpp pitch/message.cpp pitch/motion.cpp pitch/pitch.cpp
    pitch/placing.cpp pitch/player_types.cpp pitch/referee.cpp pitch/shoot_out.cpp
    pitch/sight.cpp pitch/stamina.cpp pitch/touches.cpp)
greenroom_configure(greenroom_soccer_pitch)
greenroom_compile_in_batches(greenroom_soccer_pitch)
target_link_libraries(greenroom_soccer_pitch PUBLIC greenroom_soccer_game)

# The players, and the two places where they can play.
add_library(greenroom_soccer STATIC
    match.cpp team.cpp
    player/ball_tracker.cpp player/command.cpp player/crowd.cpp player/dribbling.cpp
    player/estimate.cpp player/kicking.cpp player/localiser.cpp player/looking.cpp
    player/messages.cpp player/player.cpp player/race.cpp player/running.cpp player/scorecard.cpp
    player/sensors.cpp player/shout.cpp player/skills.cpp player/world_model.cpp)
greenroom_configure(greenroom_soccer)
greenroom_compile_in_batches(greenroom_soccer)
target_link_libraries(greenroom_soccer
    PUBLIC greenroom greenroom_soccer_game
    PRIVATE greenroom_soccer_pitch)

if(NOT EMSCRIPTEN)  # A page has no UDP.
    find_package(Boost 1.74 CONFIG REQUIRED)
    find_package(Threads REQUIRED)
    target_sources(greenroom_soccer PRIVATE link.cpp)
    set_source_files_properties(link.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(greenroom_soccer PRIVATE Boost::headers Threads::Threads)
endif()
