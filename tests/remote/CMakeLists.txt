# Debian puts it where only root looks.
find_program(GREENROOM_NATS_SERVER nats-server PATHS /usr/sbin /usr/local/sbin)
set(nats_server /usr/sbin/nats-server)  # Only running the tests needs it, so it may come later.
if(GREENROOM_NATS_SERVER)
    set(nats_server ${GREENROOM_NATS_SERVER})
endif()

# For any test that needs a broker. It also opens the insides of Greenroom::remote to that test.
add_library(test_nats_server STATIC process.cpp server.cpp)
greenroom_configure(test_nats_server)
target_compile_definitions(test_nats_server PRIVATE NATS_SERVER="${nats_server}")
target_include_directories(test_nats_server PUBLIC
    ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/hosts ${PROJECT_SOURCE_DIR}/src)

# A worker that a test can kill or suspend.
add_executable(mortal_worker mortal_worker.cpp)
greenroom_configure(mortal_worker)
target_link_libraries(mortal_worker PRIVATE Greenroom::remote)

greenroom_test(remote
    SOURCES
        company.cpp game.cpp impostor.cpp
        broker_test.cpp ledger_test.cpp wire_test.cpp
        faults_test.cpp refusals_test.cpp security_test.cpp touring_test.cpp
    LINK Greenroom::remote test_nats_server)
greenroom_compile_in_batches(test_remote)
target_compile_definitions(test_remote PRIVATE MORTAL_WORKER="$<TARGET_FILE:mortal_worker>")
add_dependencies(test_remote mortal_worker)
