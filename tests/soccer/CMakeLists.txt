find_package(ZLIB REQUIRED)

greenroom_test(pitch
    SOURCES pitch_body_test.cpp pitch_protocol_test.cpp pitch_recorded_test.cpp
        pitch_referee_test.cpp pitch_senses_test.cpp pitch_shoot_out_test.cpp pitch_recording.cpp
    LINK greenroom_soccer_pitch ZLIB::ZLIB)
target_compile_definitions(test_pitch PRIVATE GREENROOM_ROOT="${PROJECT_SOURCE_DIR}")

find_package(Threads REQUIRED)
greenroom_test(soccer
    SOURCES command_test.cpp messages_test.cpp skills_test.cpp world_model_test.cpp
        loopback_server.cpp pitch_recording.cpp ../tools/workshop.cpp
    LINK greenroom_soccer greenroom_soccer_pitch Threads::Threads ZLIB::ZLIB)
greenroom_compile_in_batches(test_soccer)
add_dependencies(test_soccer greenroom_command)
target_compile_definitions(test_soccer PRIVATE GREENROOM_ROOT="${PROJECT_SOURCE_DIR}"
    GREENROOM_COMMAND="$<TARGET_FILE:greenroom_command>")
