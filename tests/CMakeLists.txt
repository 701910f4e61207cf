find_package(GTest REQUIRED)
include(GoogleTest)

# greenroom_test(NAME SOURCES ... LINK ...) makes the program test_NAME and registers its tests.
function(greenroom_test name)
    cmake_parse_arguments(TEST "" "" "SOURCES;LINK" ${ARGN})
    add_executable(test_${name} ${TEST_SOURCES})
    greenroom_configure(test_${name})
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE ${TEST_LINK} GTest::gmock GTest::gtest_main)
    gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

add_subdirectory(engine)
if(GREENROOM_TOOLS)
    add_subdirectory(stage)
    add_subdirectory(tools)
    add_subdirectory(examples)
endif()
