find_package(nlohmann_json REQUIRED)

greenroom_test(examples
    SOURCES bouncy_test.cpp community_test.cpp farm_test.cpp lumber_test.cpp maze_test.cpp
        performance.cpp transcripts_test.cpp trial_test.cpp village_test.cpp visit.cpp
        woggles_test.cpp ../tools/workshop.cpp
    LINK greenroom_stage nlohmann_json::nlohmann_json)
add_dependencies(test_examples greenroom_command)
target_compile_definitions(test_examples PRIVATE
    GREENROOM_COMMAND="$<TARGET_FILE:greenroom_command>"
    GREENROOM_ROOT="${PROJECT_SOURCE_DIR}")
