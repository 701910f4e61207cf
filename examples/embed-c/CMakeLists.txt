cmake_minimum_required(VERSION 3.22)
project(Postie C)

find_package(Greenroom 1.0 REQUIRED COMPONENTS compiler)

add_executable(postie main.c)
target_link_libraries(postie PRIVATE Greenroom::greenroom)

if(TARGET Greenroom::debug)
    target_link_libraries(postie PRIVATE Greenroom::debug)
    target_compile_definitions(postie PRIVATE WITH_STUDIO)
endif()
