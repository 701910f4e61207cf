find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(edit REQUIRED IMPORTED_TARGET libedit)

# What `greenroom new` writes is kept as real files, and built into the program.
file(READ starter/pond.role STARTER_SCRIPT)
file(READ starter/pond.stage STARTER_STAGE)
file(READ starter/team.role STARTER_TEAM)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    starter/pond.role starter/pond.stage starter/team.role)
configure_file(starter/starter.h.in generated/starter.h @ONLY)

add_executable(greenroom_command
    asking.cpp
    changes.cpp
    check.cpp
    command_line.cpp
    compile.cpp
    console.cpp
    files.cpp
    interruption.cpp
    json.cpp
    main.cpp
    narrator.cpp
    new.cpp
    opening.cpp
    pack.cpp
    plan.cpp
    problem.cpp
    production.cpp
    replay.cpp
    reporter.cpp
    run.cpp
    settings.cpp
    soccer.cpp
    staging.cpp
    story.cpp
    talk.cpp
    test.cpp
    transcript.cpp
    watcher.cpp
    why.cpp
    playing/controls.cpp
    playing/ear.cpp
    playing/impressions.cpp
    playing/keyboard.cpp
    playing/player.cpp
    playing/viewpoint.cpp
    recording/connection.cpp
    recording/database.cpp
    recording/live.cpp
    recording/match_recorder.cpp
    recording/match_tableau.cpp
    recording/packed.cpp
    recording/playback.cpp
    recording/recorder.cpp
    recording/recording.cpp
    recording/stage_recorder.cpp
    recording/tableau.cpp
    recording/timeline.cpp
    remote/exchange.cpp
    remote/host.cpp
    remote/worker.cpp
    soccer/commentary.cpp
    soccer/refereeing.cpp
    soccer/teams.cpp
    talking/conversation.cpp
    talking/piped_lines.cpp
    talking/sayable.cpp
    talking/speaker.cpp
    talking/turns.cpp)
greenroom_configure(greenroom_command)
greenroom_compile_in_batches(greenroom_command)
set_target_properties(greenroom_command PROPERTIES OUTPUT_NAME greenroom)
target_include_directories(greenroom_command PRIVATE . ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(greenroom_command PRIVATE
    greenroom_jobs greenroom_remote greenroom_soccer greenroom_stage
    CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json SQLite::SQLite3
    PkgConfig::edit PkgConfig::zstd)

add_subdirectory(logon)
target_link_libraries(greenroom_command PRIVATE greenroom_logon Greenroom::remote)

add_subdirectory(studio)
target_link_libraries(greenroom_command PRIVATE greenroom_studio)

add_subdirectory(rehearsal)
target_link_libraries(greenroom_command PRIVATE greenroom_rehearsal)
