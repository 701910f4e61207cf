find_package(nlohmann_json REQUIRED)

set(sources body_test.cpp faults_test.cpp mind_test.cpp venue.cpp)
if(GREENROOM_PAGE)  # That is, if there is Node.js.
    list(APPEND sources node_test.cpp)
endif()
greenroom_test(logon SOURCES ${sources}
    LINK Greenroom::remote test_nats_server nlohmann_json::nlohmann_json)
greenroom_compile_in_batches(test_logon)
add_dependencies(test_logon greenroom_command)
target_compile_definitions(test_logon PRIVATE
    GREENROOM_COMMAND="$<TARGET_FILE:greenroom_command>" GREENROOM_ROOT="${PROJECT_SOURCE_DIR}")

if(GREENROOM_PAGE)
    add_custom_target(greenroom_node_client
        COMMAND ${CMAKE_COMMAND} -DPACKAGE=bindings/node -P ${PROJECT_SOURCE_DIR}/cmake/Page.cmake
        COMMENT "Getting the Node client's packages"
        VERBATIM)
    add_dependencies(test_logon greenroom_node_client)
endif()
