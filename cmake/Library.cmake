# The one library that a game links. Each greenroom_layer adds its code to it.

# A game in C is linked by the C compiler, which leaves out the C++ runtime.
set(GREENROOM_CXX_RUNTIME ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM GREENROOM_CXX_RUNTIME ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_DUPLICATES GREENROOM_CXX_RUNTIME)
function(greenroom_link_cxx_runtime target)
    foreach(library IN LISTS GREENROOM_CXX_RUNTIME)
        target_link_libraries(${target} INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
    endforeach()
endfunction()

add_library(greenroom)
add_library(Greenroom::greenroom ALIAS greenroom)
greenroom_configure(greenroom)
target_include_directories(greenroom INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(greenroom PROPERTIES
    LINKER_LANGUAGE CXX
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR})

if(BUILD_SHARED_LIBS)
    target_compile_definitions(greenroom INTERFACE GREENROOM_SHARED)
    # Hidden visibility is not enough: the standard library marks its own templates for export.
    if(APPLE)
        target_link_options(greenroom PRIVATE "LINKER:-exported_symbol,_gr_*")
    elseif(WIN32)
        # The name by which C# looks for it, whatever has built it.
        set_target_properties(greenroom PROPERTIES PREFIX "")
    else()
        set(exports ${CMAKE_CURRENT_LIST_DIR}/exports.map)
        target_link_options(greenroom PRIVATE "LINKER:--version-script=${exports}")
        set_target_properties(greenroom PROPERTIES LINK_DEPENDS ${exports})
    endif()
else()
    greenroom_link_cxx_runtime(greenroom)
endif()
