# The command looks for its page here, from its own folder, in a build and once installed.
set(from_command ../share/greenroom/studio)
set(page $<TARGET_FILE_DIR:greenroom_command>/${from_command})

add_custom_target(greenroom_page ALL
    COMMAND ${CMAKE_COMMAND} -DDESTINATION=${page} -P ${PROJECT_SOURCE_DIR}/cmake/Page.cmake
    COMMENT "Bringing the Studio's page up to date"
    VERBATIM)

if(GREENROOM_INSTALL)
    include(GNUInstallDirs)
    cmake_path(SET installed NORMALIZE ${CMAKE_INSTALL_BINDIR}/${from_command})
    install(DIRECTORY ${page}/ DESTINATION ${installed} PATTERN .stamp EXCLUDE)
endif()
