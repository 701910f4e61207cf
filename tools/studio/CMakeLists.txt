# A session of the Studio, on a production.
add_library(greenroom_studio OBJECT
    api.cpp
    breakpoints.cpp
    playbill.cpp
    session.cpp

    journal/habits.cpp
    journal/journal.cpp
    journal/lane.cpp
    journal/plots.cpp
    journal/queries.cpp

    shows/match_pictures.cpp
    shows/match_reel.cpp
    shows/match_show.cpp
    shows/production_show.cpp
    shows/reel.cpp
    shows/reloads.cpp
    shows/stage_changes.cpp
    shows/stage_pictures.cpp
    shows/stage_reel.cpp
    shows/stage_show.cpp
    shows/stage_talk.cpp

    files/folder.cpp
    files/language.cpp
    files/placing.cpp
    files/stage_text.cpp
    files/syntax_trees.cpp
    files/workspace.cpp

    minds/condition.cpp
    minds/leaders.cpp
    minds/minds.cpp
    minds/outlook.cpp
)
greenroom_configure(greenroom_studio)
greenroom_compile_in_batches(greenroom_studio)
target_link_libraries(greenroom_studio PRIVATE greenroom_common)
if(EMSCRIPTEN)
    return()
endif()

# What the command adds: recordings, attached games, and the server.
add_library(greenroom_studio_server OBJECT
    command.cpp
    shows/replay_pictures.cpp
    shows/replay_reel.cpp
    shows/replay_scene.cpp
    shows/replay_scout.cpp
    shows/replay_show.cpp
    web/browser.cpp
    web/page.cpp
    web/server.cpp
    web/site.cpp
)
greenroom_configure(greenroom_studio_server)
greenroom_compile_in_batches(greenroom_studio_server)

# Asio and Beast, which are only headers.
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Threads REQUIRED)
target_link_libraries(greenroom_studio_server PRIVATE
    greenroom_common greenroom_jobs Boost::headers Threads::Threads)
set_source_files_properties(web/server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
