# Settings that our targets share. None of them reaches a target of the game's.

function(greenroom_configure target)
    target_compile_features(${target} PRIVATE cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)

    # Without this, recent releases of {fmt} leave fmt::format out of <fmt/core.h>.
    target_compile_definitions(${target} PRIVATE FMT_DEPRECATED_HEAVY_CORE)

    # Fast maths and fused multiply-adds round differently, so runs would differ between machines.
    if(MSVC)
        target_compile_options(${target} PRIVATE /fp:precise /utf-8)
    else()
        target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off)
    endif()

    # A game chooses where its programs go, and its -Werror should not meet our warnings.
    if(PROJECT_IS_TOP_LEVEL)
        set_target_properties(${target} PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    endif()
    if(PROJECT_IS_TOP_LEVEL AND NOT MSVC)
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
            -Wno-missing-field-initializers)
    endif()
    # g++ 12 sees overlapping copies inside std::string where there are none.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
endfunction()

# Most of the time that a file takes goes on its headers, so eight together take as long as two or
# three. Their private names must then differ. scripts/lint still reads each file alone.
function(greenroom_compile_in_batches)
    set_target_properties(${ARGN} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
endfunction()

# greenroom_layer(NAME SOURCES ... USES ...) compiles a folder of src/ into the library `greenroom`.
# Our own code that needs a layer's insides, which a shared library hides, links greenroom_NAME.
function(greenroom_layer name)
    cmake_parse_arguments(LAYER "" "" "SOURCES;USES" ${ARGN})
    set(layer greenroom_${name})
    add_library(${layer} STATIC ${LAYER_SOURCES})
    target_sources(greenroom PRIVATE $<TARGET_OBJECTS:${layer}>)

    greenroom_configure(${layer})
    set_target_properties(${layer} PROPERTIES
        POSITION_INDEPENDENT_CODE ON  # Even a static library may end up in a game's plug-in.
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)
    if(BUILD_SHARED_LIBS)
        target_compile_definitions(${layer} PRIVATE GREENROOM_SHARED GREENROOM_BUILDING)
    endif()
    if(MSVC)
        # Its standard headers have `try` blocks whatever the flags, and would warn of each.
        target_compile_options(${layer} PRIVATE /EHs-c- /GR- /wd4530)
    else()
        target_compile_options(${layer} PRIVATE -fno-exceptions -fno-rtti)
    endif()

    target_include_directories(${layer} PUBLIC
        ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
    list(TRANSFORM LAYER_USES PREPEND greenroom_)
    target_link_libraries(${layer} PUBLIC ${LAYER_USES})
endfunction()
