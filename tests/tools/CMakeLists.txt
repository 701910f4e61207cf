find_package(nlohmann_json REQUIRED)

greenroom_test(tools SOURCES command_test.cpp workshop.cpp LINK nlohmann_json::nlohmann_json)
add_dependencies(test_tools greenroom_command)
target_compile_definitions(test_tools PRIVATE GREENROOM_COMMAND="$<TARGET_FILE:greenroom_command>")
