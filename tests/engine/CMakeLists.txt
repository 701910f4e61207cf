greenroom_test(engine
    SOURCES
        api_test.cpp bad_input_test.cpp base_test.cpp budget_test.cpp diagnostics_test.cpp
        generated_test.cpp host_test.cpp improviser.cpp limits_test.cpp play.cpp reference.cpp
        scripts_test.cpp
    LINK greenroom greenroom_cast)
target_compile_definitions(test_engine PRIVATE GREENROOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
