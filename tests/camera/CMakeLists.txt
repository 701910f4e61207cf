greenroom_test(camera
    SOURCES camera_test.cpp recogniser_test.cpp rooms_test.cpp studio.cpp ../sight/world.cpp
    LINK greenroom_space)
