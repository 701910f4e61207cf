greenroom_test(routes
    SOURCES aims_test.cpp resuming_test.cpp shortest_test.cpp steering_test.cpp yard.cpp
            ../sight/world.cpp
    LINK greenroom_space)
