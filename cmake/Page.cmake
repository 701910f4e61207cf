# Builds the Studio's page:    cmake -DDESTINATION=FOLDER -P cmake/Page.cmake
# Or only gets its packages:   cmake -P cmake/Page.cmake
# Or those of another folder:  cmake -DPACKAGE=bindings/node -P cmake/Page.cmake
#
# npm and Vite work in studio/, and what they leave there serves every build folder. Each result is
# stamped with a hash of what it was made from, so that it is made again only when that changes.
cmake_minimum_required(VERSION 3.22)

set(failure "The Studio's page cannot be built")
if(DEFINED PACKAGE)
    set(failure "The packages of ${PACKAGE} cannot be installed")
else()
    set(PACKAGE studio)
endif()
cmake_path(SET package NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../${PACKAGE})
set(oldest_node 18.18)

function(give_up problem)
    message(FATAL_ERROR "${failure}: ${problem}. -DGREENROOM_PAGE=OFF builds everything else.")
endfunction()

function(check_node)
    execute_process(COMMAND node --print process.versions.node
        OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        give_up("it needs Node.js ${oldest_node} or later, and there is none")
    elseif(version VERSION_LESS oldest_node)
        give_up("it needs Node.js ${oldest_node} or later, and this is ${version}")
    endif()
endfunction()

function(npm)
    check_node()
    execute_process(COMMAND npm ${ARGN} WORKING_DIRECTORY ${package} RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        list(JOIN ARGN " " words)
        give_up("'npm ${words}' failed (${status})")
    endif()
endfunction()

function(read_stamp folder result)
    set(stamp "")
    if(EXISTS ${folder}/.stamp)
        file(READ ${folder}/.stamp stamp)
    endif()
    set(${result} "${stamp}" PARENT_SCOPE)
endfunction()

function(get_packages)
    file(SHA256 ${package}/package-lock.json wanted)
    read_stamp(${package}/node_modules stamp)
    # npm would empty the folder that a link leads to, which is somebody else's.
    if(stamp STREQUAL wanted OR IS_SYMLINK ${package}/node_modules)
        return()
    endif()
    npm(ci --include=dev --ignore-scripts --prefer-offline --loglevel=error)
    file(WRITE ${package}/node_modules/.stamp ${wanted})
endfunction()

function(hash_sources result)
    file(GLOB_RECURSE sources RELATIVE ${package} ${package}/src/* ${package}/public/*)
    file(GLOB settings RELATIVE ${package} ${package}/*.html ${package}/*.json ${package}/*.ts)
    set(all "")
    foreach(name IN LISTS sources settings)
        if(EXISTS ${package}/${name})  # An editor's lock is a link to nowhere.
            file(SHA256 ${package}/${name} hash)
            string(APPEND all "${name} ${hash}\n")
        endif()
    endforeach()
    string(SHA256 hash "${all}")
    set(${result} ${hash} PARENT_SCOPE)
endfunction()

function(build_page)
    hash_sources(wanted)
    read_stamp(${package}/dist stamp)
    if(NOT stamp STREQUAL wanted)
        npm(run --silent build -- --logLevel warn)
        file(WRITE ${package}/dist/.stamp ${wanted})
    endif()
    read_stamp(${DESTINATION} stamp)
    if(NOT stamp STREQUAL wanted)
        file(REMOVE_RECURSE ${DESTINATION})
        file(COPY ${package}/dist/ DESTINATION ${DESTINATION} PATTERN .stamp EXCLUDE)
        file(WRITE ${DESTINATION}/.stamp ${wanted})
    endif()
endfunction()

file(LOCK ${package}/.lock)  # Two build folders may be at work at once.
get_packages()
if(DEFINED DESTINATION)
    cmake_path(NORMAL_PATH DESTINATION)
    build_page()
endif()
