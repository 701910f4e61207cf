greenroom_test(sight
    SOURCES discovery_test.cpp lines_test.cpp survey_test.cpp world.cpp
    LINK greenroom_space)
