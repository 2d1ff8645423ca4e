# What "cmake --install" puts under its prefix, as the components "client" and "server". packaging/debian makes
# packages of the same files.
include(GNUInstallDirs)

# The man page and completions are made as the program is installed, so they cannot fall behind it.
function(starshell_install_program target component)
  install(TARGETS ${target} COMPONENT ${component})
  set(manuals ${CMAKE_BINARY_DIR}/manuals/${target})
  install(CODE "
    find_program(python python3 HINTS /usr/bin REQUIRED)
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \${python} -B \"${PROJECT_SOURCE_DIR}/packaging/manuals.py\"
      \"$<TARGET_FILE:${target}>\" ${PROJECT_VERSION} \"${manuals}\")"
    COMPONENT ${component})
  install(DIRECTORY ${manuals}/ DESTINATION ${CMAKE_INSTALL_DATADIR} COMPONENT ${component})
  # After an install by root, the build's owner could not write there again.
  install(CODE "file(REMOVE_RECURSE \"${CMAKE_BINARY_DIR}/manuals\")" COMPONENT ${component})
endfunction()

starshell_install_program(starshell client)
starshell_install_program(starshell-server server)

# The scenarios and the browser client are compiled into the server. These scenarios are for people to copy and change.
install(DIRECTORY scenarios DESTINATION ${CMAKE_INSTALL_DATADIR}/starshell COMPONENT client)
install(DIRECTORY deploy DESTINATION ${CMAKE_INSTALL_DATADIR}/starshell USE_SOURCE_PERMISSIONS COMPONENT server)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT client)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT client)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_VENDOR "The Starshell authors")
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/packaging/debian/package.cmake)
set(CPACK_STARSHELL_SOURCE ${PROJECT_SOURCE_DIR})
set(CPACK_STARSHELL_BUILD ${CMAKE_BINARY_DIR})
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
