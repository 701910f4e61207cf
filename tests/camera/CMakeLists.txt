greenroom_test(camera
    SOURCES
        camera_test.cpp eyesight_test.cpp recogniser_test.cpp rooms_test.cpp studio.cpp
        ../engine/play.cpp ../sight/world.cpp
    LINK greenroom greenroom_space)
