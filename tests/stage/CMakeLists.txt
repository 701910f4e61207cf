greenroom_test(stage
    SOURCES lending_test.cpp physics_test.cpp save_test.cpp senses_test.cpp stage_file_test.cpp
        stage_test.cpp theatre_test.cpp thread_pool_test.cpp
    LINK greenroom_jobs greenroom_stage)
target_compile_definitions(test_stage PRIVATE GREENROOM_DOCS="${PROJECT_SOURCE_DIR}/docs")
