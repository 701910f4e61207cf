# The Studio's server, which is part of the command.
add_library(greenroom_studio OBJECT
    api.cpp
    playbill.cpp

    files/workspace.cpp

    minds/condition.cpp
    minds/minds.cpp
)
greenroom_configure(greenroom_studio)
target_include_directories(greenroom_studio PRIVATE ..)
target_link_libraries(greenroom_studio PRIVATE
    greenroom_jobs greenroom_stage fmt::fmt nlohmann_json::nlohmann_json)
