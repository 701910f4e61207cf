# A game in plain C that gets Greenroom in whichever way test_package.py tells it to.
cmake_minimum_required(VERSION 3.22)
project(Game C)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(Greenroom GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(Greenroom)
elseif(SUBDIRECTORY)
    # The folder that FetchContent would build in, so that ccache can serve one from the other.
    add_subdirectory(${SUBDIRECTORY} _deps/greenroom-build)
else()
    find_package(Greenroom ${VERSION} REQUIRED)
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE Greenroom::greenroom)
if(COMPILES)
    target_compile_definitions(game PRIVATE COMPILES)
endif()
