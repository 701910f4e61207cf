greenroom_layer(space USES base SOURCES
    # Sight.
    sightlines.cpp

    # Routes.
    atlas.cpp

    # Rendered sight.
)
