# Settings that every one of our targets shares.

function(greenroom_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    # A fused multiply-add rounds differently, so runs would differ between processors.
    target_compile_options(${target} PRIVATE -ffp-contract=off
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
        -Wno-missing-field-initializers)
    # g++ 12 sees overlapping copies inside std::string where there are none.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
endfunction()

# greenroom_layer(NAME SOURCES ... USES ...) makes greenroom_NAME from a folder under src/.
function(greenroom_layer name)
    cmake_parse_arguments(LAYER "" "" "SOURCES;USES" ${ARGN})
    add_library(greenroom_${name} STATIC ${LAYER_SOURCES})
    greenroom_configure(greenroom_${name})
    target_include_directories(greenroom_${name} PUBLIC
        ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
    target_compile_options(greenroom_${name} PRIVATE -fno-exceptions -fno-rtti)
    list(TRANSFORM LAYER_USES PREPEND greenroom_)
    target_link_libraries(greenroom_${name} PUBLIC ${LAYER_USES})
endfunction()
