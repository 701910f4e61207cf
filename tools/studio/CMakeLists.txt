# The Studio's server, which is part of the command.
add_library(greenroom_studio OBJECT
    api.cpp
    breakpoints.cpp
    command.cpp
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
    shows/replay_pictures.cpp
    shows/replay_reel.cpp
    shows/replay_scene.cpp
    shows/replay_scout.cpp
    shows/replay_show.cpp
    shows/stage_changes.cpp
    shows/stage_pictures.cpp
    shows/stage_reel.cpp
    shows/stage_show.cpp
    shows/stage_talk.cpp

    files/folder.cpp
    files/placing.cpp
    files/stage_text.cpp
    files/standard_library.cpp
    files/syntax_trees.cpp
    files/text_form.cpp
    files/workspace.cpp

    minds/condition.cpp
    minds/leaders.cpp
    minds/minds.cpp
    minds/outlook.cpp

    web/browser.cpp
    web/page.cpp
    web/server.cpp
    web/site.cpp
)
greenroom_configure(greenroom_studio)
greenroom_compile_in_batches(greenroom_studio)
target_include_directories(greenroom_studio PRIVATE ..)
target_link_libraries(greenroom_studio PRIVATE
    greenroom_jobs greenroom_soccer greenroom_stage fmt::fmt nlohmann_json::nlohmann_json)

# Asio and Beast, which are only headers.
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Threads REQUIRED)
target_link_libraries(greenroom_studio PRIVATE Boost::headers Threads::Threads)
set_source_files_properties(web/server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The compiler does not give out the text of its standard library, so the editor has its own copy.
greenroom_embed_standard_library(generated/standard_library.inc)
set_source_files_properties(files/standard_library.cpp PROPERTIES
    INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
