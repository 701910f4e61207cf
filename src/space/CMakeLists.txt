greenroom_layer(space USES base SOURCES
    # Sight.
    box_tree.cpp discovery.cpp ground.cpp rays.cpp scenery.cpp sensing.cpp sightlines.cpp survey.cpp

    # Routes.
    atlas.cpp

    # Rendered sight.
)
