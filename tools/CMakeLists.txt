find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# What `greenroom new` writes is kept as real files, and built into the program.
file(READ starter/pond.role STARTER_SCRIPT)
file(READ starter/pond.stage STARTER_STAGE)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS starter/pond.role starter/pond.stage)
configure_file(starter/starter.h.in generated/starter.h @ONLY)

add_executable(greenroom_command
    check.cpp
    command_line.cpp
    compile.cpp
    console.cpp
    files.cpp
    json.cpp
    main.cpp
    narrator.cpp
    new.cpp
    problem.cpp
    production.cpp
    run.cpp
    story.cpp
    test.cpp
    transcript.cpp)
greenroom_configure(greenroom_command)
set_target_properties(greenroom_command PROPERTIES OUTPUT_NAME greenroom)
target_include_directories(greenroom_command PRIVATE . ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(greenroom_command PRIVATE
    greenroom_stage CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
