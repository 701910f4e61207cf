find_package(ZLIB REQUIRED)

greenroom_test(pitch
    SOURCES pitch_body_test.cpp pitch_protocol_test.cpp pitch_recorded_test.cpp
        pitch_referee_test.cpp pitch_senses_test.cpp pitch_shoot_out_test.cpp pitch_recording.cpp
    LINK greenroom_soccer_pitch ZLIB::ZLIB)
target_compile_definitions(test_pitch PRIVATE GREENROOM_ROOT="${PROJECT_SOURCE_DIR}")
