# What a game links so that its minds can think on other machines.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(GREENROOM_NATS REQUIRED libnats>=3.4)

add_library(greenroom_remote STATIC
    broker.cpp names.cpp store.cpp
    ledger.cpp lobby.cpp outbox.cpp performer.cpp wire.cpp
    remote.cpp worker.cpp world.cpp world_courier.cpp world_letters.cpp world_workers.cpp)
add_library(Greenroom::remote ALIAS greenroom_remote)
greenroom_configure(greenroom_remote)
greenroom_compile_in_batches(greenroom_remote)
set_target_properties(greenroom_remote PROPERTIES
    EXPORT_NAME remote
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(greenroom_remote PRIVATE
    ${PROJECT_SOURCE_DIR}/hosts ${PROJECT_SOURCE_DIR}/src)
target_include_directories(greenroom_remote SYSTEM PRIVATE ${GREENROOM_NATS_INCLUDE_DIRS})
# Not imported targets, which every user of the installed package would have to find.
target_link_libraries(greenroom_remote
    PUBLIC greenroom PRIVATE ${GREENROOM_NATS_LINK_LIBRARIES} ${CMAKE_THREAD_LIBS_INIT})
greenroom_link_cxx_runtime(greenroom_remote)
