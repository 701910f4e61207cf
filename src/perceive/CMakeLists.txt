greenroom_layer(perceive USES belief space SOURCES
    notices.cpp observer.cpp outlook.cpp perceiver.cpp recollection.cpp wayfinder.cpp world.cpp)
