greenroom_layer(space USES base SOURCES
    # Sight.
    box_tree.cpp discovery.cpp ground.cpp lookout.cpp rays.cpp scenery.cpp sensing.cpp
    sightlines.cpp survey.cpp

    # Routes.
    atlas.cpp
    floor.cpp
    footprint.cpp
    journey.cpp
    jumping.cpp
    pathfinder.cpp
    router.cpp
    smoothing.cpp
    steering.cpp
    weighing.cpp

    # Rendered sight.
    camera.cpp lens.cpp recogniser.cpp rooms.cpp sketch.cpp
)
