add_custom_target(greenroom_editor_packages ALL
    COMMAND ${CMAKE_COMMAND} -DPACKAGE=editors/vscode -P ${PROJECT_SOURCE_DIR}/cmake/Page.cmake
    VERBATIM)

foreach(subject grammar lsp)
    add_test(NAME Editors.${subject} COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/${subject}.test.mjs)
    set_tests_properties(Editors.${subject} PROPERTIES
        ENVIRONMENT "GREENROOM_COMMAND=$<TARGET_FILE:greenroom_command>")
endforeach()
