# The web and windows presets have no packages of their own. Those that are only headers serve any
# platform, so they are borrowed from the machine that builds.

# Gives the target that find_package(PACKAGE) would, unless there is one.
function(greenroom_borrow target header)
    if(TARGET ${target})
        return()
    endif()
    cmake_path(GET header PARENT_PATH folder)
    find_path(GREENROOM_${folder}_HEADERS ${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH
        PATHS /usr/include /usr/local/include /opt/homebrew/include)
    # The rest of that folder is this machine's, and would hide the other platform's own headers.
    file(COPY ${GREENROOM_${folder}_HEADERS}/${folder} DESTINATION ${PROJECT_BINARY_DIR}/borrowed)
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/borrowed)
endfunction()

# greenroom_find_headers(fmt) or (nlohmann_json).
macro(greenroom_find_headers package)
    if(NOT GREENROOM_PORTS)
        find_package(${package} REQUIRED)
    elseif("${package}" STREQUAL "fmt")
        greenroom_borrow(fmt::fmt fmt/core.h)
        target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
    else()
        greenroom_borrow(nlohmann_json::nlohmann_json nlohmann/json.hpp)
    endif()
endmacro()
