# It is built for every platform, which the greenroom command is not.
add_executable(stroller stroller.cpp)
greenroom_configure(stroller)
target_link_libraries(stroller PRIVATE greenroom_stage)
if(EMSCRIPTEN)
    target_link_options(stroller PRIVATE
        -sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
endif()
