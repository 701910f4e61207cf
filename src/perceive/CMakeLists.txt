greenroom_layer(perceive USES belief space SOURCES
    eyesight.cpp floorplan.cpp notices.cpp observer.cpp onlookers.cpp outlook.cpp perceiver.cpp
    recollection.cpp wayfinder.cpp world.cpp)
