greenroom_find_headers(fmt)

add_library(greenroom_stage STATIC
    appearances.cpp
    avatars.cpp
    business.cpp
    collision.cpp
    company.cpp
    deeds.cpp
    edits.cpp
    floor_index.cpp
    footprint.cpp
    layout.cpp
    lending.cpp
    motion.cpp
    offers.cpp
    perception.cpp
    save.cpp
    scenery.cpp
    senses.cpp
    stage.cpp
    stand_ins.cpp
    surprises.cpp
    terrain.cpp
    vocabulary.cpp
    walking.cpp
    world.cpp
    file/cast_reader.cpp
    file/cue_reader.cpp
    file/cursor.cpp
    file/lexer.cpp
    file/map_reader.cpp
    file/meaning.cpp
    file/mistake.cpp
    file/obstacle_reader.cpp
    file/outline.cpp
    file/scenery_reader.cpp
    file/source.cpp
    file/stage_file.cpp
    file/syntax.cpp
    file/typed.cpp)
greenroom_configure(greenroom_stage)
greenroom_compile_in_batches(greenroom_stage)
# g++ takes a joined file for a header, in which a class may not have members of private types.
set_source_files_properties(senses.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(greenroom_stage PUBLIC ${PROJECT_SOURCE_DIR}/hosts)
target_link_libraries(greenroom_stage PUBLIC greenroom greenroom_maps greenroom_space PRIVATE fmt::fmt)
