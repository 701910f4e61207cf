# Each file that needs a server is a test of its own to CTest, such as Studio.server.safety.
set(studio ${PROJECT_SOURCE_DIR}/studio)

function(greenroom_studio_test name program)
    add_test(NAME Studio.${name} COMMAND ${studio}/node_modules/.bin/${program} ${ARGN}
        WORKING_DIRECTORY ${studio})
    set_tests_properties(Studio.${name} PROPERTIES
        TIMEOUT 900
        ENVIRONMENT "GREENROOM_COMMAND=$<TARGET_FILE:greenroom_command>;GREENROOM_STUDIO_PAGE=")
endfunction()

greenroom_studio_test(unit vitest run --no-cache --allowOnly=false --maxWorkers=1 tests/unit/)

file(GLOB files CONFIGURE_DEPENDS server/*.test.ts)
foreach(file IN LISTS files)
    cmake_path(GET file STEM subject)
    greenroom_studio_test(server.${subject} vitest run --no-cache --allowOnly=false
        tests/server/${subject}.test.ts)
endforeach()

file(GLOB files CONFIGURE_DEPENDS browser/*.spec.ts)
foreach(file IN LISTS files)
    cmake_path(GET file STEM subject)
    greenroom_studio_test(browser.${subject} playwright test --forbid-only
        --output ${CMAKE_CURRENT_BINARY_DIR}/${subject} browser/${subject}.spec.ts)
    # A browser that draws in software takes every core.
    set_tests_properties(Studio.browser.${subject} PROPERTIES LABELS browser RUN_SERIAL ON)
endforeach()
