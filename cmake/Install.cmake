# What `cmake --install` gives. Nothing in it names the prefix, so it can be moved afterwards.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS greenroom EXPORT Greenroom INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/greenroom TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/greenroom)
if(GREENROOM_COMPILER)
    # Only for people to read. The compiler has its own copy built in.
    install(DIRECTORY std DESTINATION ${CMAKE_INSTALL_DATADIR}/greenroom)
endif()

if(GREENROOM_TOOLS)
    install(TARGETS greenroom_command)
    if(BUILD_SHARED_LIBS)
        file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
        set_property(TARGET greenroom_command APPEND PROPERTY
            INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_library})
    endif()

    install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/greenroom
        PATTERN node_modules EXCLUDE PATTERN ".*" EXCLUDE)
    install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/greenroom)
    install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/greenroom)
    # So that the manual's links lead where they do in the source.
    set(links ${PROJECT_BINARY_DIR}/links)
    file(MAKE_DIRECTORY ${links})
    file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_DATADIR}/doc/greenroom ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    file(CREATE_LINK ${to_headers} ${links}/include SYMBOLIC)
    file(CREATE_LINK ../../greenroom/examples ${links}/examples SYMBOLIC)
    file(CREATE_LINK ../../greenroom/std ${links}/std SYMBOLIC)
    install(DIRECTORY ${links}/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/greenroom)
    # And so that the examples' links do.
    file(MAKE_DIRECTORY ${links}-back)
    file(CREATE_LINK ../doc/greenroom/docs ${links}-back/docs SYMBOLIC)
    install(DIRECTORY ${links}-back/ DESTINATION ${CMAKE_INSTALL_DATADIR}/greenroom)

    set(manual ${PROJECT_BINARY_DIR}/manual)
    install(FILES ${manual}/greenroom.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${manual}/greenroom DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    install(FILES ${manual}/_greenroom DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
    install(FILES ${manual}/greenroom.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
    include(${CMAKE_CURRENT_LIST_DIR}/Packages.cmake)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Greenroom)
install(EXPORT Greenroom
    NAMESPACE Greenroom:: FILE GreenroomTargets.cmake DESTINATION ${package_folder})
configure_package_config_file(cmake/GreenroomConfig.cmake.in package/GreenroomConfig.cmake
    INSTALL_DESTINATION ${package_folder} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(package/GreenroomConfigVersion.cmake
    COMPATIBILITY SameMajorVersion)
install(FILES
    ${PROJECT_BINARY_DIR}/package/GreenroomConfig.cmake
    ${PROJECT_BINARY_DIR}/package/GreenroomConfigVersion.cmake
    DESTINATION ${package_folder})

set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_prefix ${pc_folder} ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_to_prefix "${pc_to_prefix}")
foreach(folder LIBDIR INCLUDEDIR)
    set(pc_${folder} "\${prefix}")
    cmake_path(APPEND pc_${folder} ${CMAKE_INSTALL_${folder}})  # An absolute one replaces it.
endforeach()
# Not in Libs.private, which is only for those who know to ask with --static.
list(TRANSFORM GREENROOM_CXX_RUNTIME PREPEND -l REGEX "^[^-/]" OUTPUT_VARIABLE pc_runtime)
list(JOIN pc_runtime " " pc_runtime)
set(pc_libraries "-lgreenroom ${pc_runtime}")
set(pc_definitions "")
if(BUILD_SHARED_LIBS)
    set(pc_libraries -lgreenroom)
    set(pc_definitions " -DGREENROOM_SHARED")
endif()
configure_file(cmake/greenroom.pc.in package/greenroom.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/greenroom.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(GREENROOM_DEBUG)
    install(TARGETS greenroom_debug EXPORT Greenroom)
    configure_file(cmake/greenroom-debug.pc.in package/greenroom-debug.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/package/greenroom-debug.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

if(GREENROOM_REMOTE)
    install(TARGETS greenroom_remote EXPORT Greenroom)
    configure_file(cmake/greenroom-remote.pc.in package/greenroom-remote.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/package/greenroom-remote.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
