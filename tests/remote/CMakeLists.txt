# Debian puts it where only root looks.
find_program(GREENROOM_NATS_SERVER nats-server PATHS /usr/sbin /usr/local/sbin)
set(nats_server /usr/sbin/nats-server)  # scripts/test installs it after the build.
if(GREENROOM_NATS_SERVER)
    set(nats_server ${GREENROOM_NATS_SERVER})
endif()

# For any test that needs a broker. It also opens the insides of Greenroom::remote to that test.
add_library(test_nats_server STATIC process.cpp server.cpp)
greenroom_configure(test_nats_server)
target_compile_definitions(test_nats_server PRIVATE NATS_SERVER="${nats_server}")
target_include_directories(test_nats_server PUBLIC
    ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/hosts ${PROJECT_SOURCE_DIR}/src)

greenroom_test(remote SOURCES broker_test.cpp LINK Greenroom::remote test_nats_server)
