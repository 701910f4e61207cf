# The Studio's server as a WebAssembly module, which studio/src/playground runs in a worker.
include(../Common.cmake)

add_executable(greenroom_playground playground.cpp)
set_target_properties(greenroom_playground PROPERTIES OUTPUT_NAME playground)
greenroom_configure(greenroom_playground)
target_link_libraries(greenroom_playground PRIVATE greenroom_studio greenroom_common)
target_link_options(greenroom_playground PRIVATE
    --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
    -sEXPORTED_FUNCTIONS=_playground_open,_playground_answer,_playground_keep_time,_free
    -sEXPORTED_RUNTIME_METHODS=FS,stringToNewUTF8,UTF8ToString)
