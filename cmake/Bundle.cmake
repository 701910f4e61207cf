# CPack runs this on the files of each package. It adds the command's libraries to the tarball.
if(NOT CPACK_GENERATOR STREQUAL "TGZ")
    return()
endif()

set(prefix ${CPACK_TEMPORARY_INSTALL_DIRECTORY})
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${prefix}/bin/greenroom
    RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|greenroom))\\.so")
file(MAKE_DIRECTORY ${prefix}/lib/greenroom)
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(COPY_FILE ${library} ${prefix}/lib/greenroom/${name})
    execute_process(COMMAND dpkg-query --search "*/${name}" OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" owner "${owner}")
    if(NOT EXISTS /usr/share/doc/${owner}/copyright)
        message(WARNING "The licence of ${name} was not found. Add it before passing the tarball on.")
        continue()
    endif()
    file(COPY_FILE /usr/share/doc/${owner}/copyright ${prefix}/lib/greenroom/${name}.licence)
endforeach()
