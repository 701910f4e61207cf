# What `cpack` makes of the installed files: a .deb and a tarball.
if(NOT PROJECT_IS_TOP_LEVEL OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME greenroom)
set(CPACK_PACKAGE_FILE_NAME greenroom-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Greenroom project")
set(CPACK_PACKAGE_DESCRIPTION "Characters are written in a small language, and sense, remember, feel, plan, act
and talk. This has the library and its headers, the greenroom command and the Studio.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# A tarball cannot ask for the command's libraries, so it brings them. Unlike a RUNPATH, an RPATH
# also serves for what those need in turn.
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake)
set_property(TARGET greenroom_command APPEND PROPERTY INSTALL_RPATH $ORIGIN/../lib/greenroom)
set_property(TARGET greenroom_command APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)

include(CPack)
