# What a game links so that the Studio can attach to it. Asio is all headers, and stays inside.
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Threads REQUIRED)

add_library(greenroom_debug STATIC debug.cpp door.cpp spool.cpp)
add_library(Greenroom::debug ALIAS greenroom_debug)
greenroom_configure(greenroom_debug)
set_target_properties(greenroom_debug PROPERTIES
    EXPORT_NAME debug
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(greenroom_debug PRIVATE
    ${PROJECT_SOURCE_DIR}/hosts ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(greenroom_debug PUBLIC greenroom PRIVATE $<BUILD_INTERFACE:Boost::headers>)
# Not the target Threads::Threads, which every user of the installed package would have to find.
target_link_libraries(greenroom_debug PRIVATE ${CMAKE_THREAD_LIBS_INIT})
greenroom_link_cxx_runtime(greenroom_debug)

# The game that `scripts/play embed-c` attaches to.
if(GREENROOM_TOOLS)
    add_executable(postie ${PROJECT_SOURCE_DIR}/examples/embed-c/main.c)
    set_target_properties(postie PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    target_compile_definitions(postie PRIVATE WITH_STUDIO)
    target_link_libraries(postie PRIVATE Greenroom::debug)
endif()
