# CPack's settings for the package that "cpack -P NAME" asks for: starshell, which has everything, or starshell-client.
# The first stands in for the second, so installing either replaces the other.
set(here ${CMAKE_CURRENT_LIST_DIR})

# A later commit makes a later version, so that apt takes a new build for an upgrade.
execute_process(COMMAND git -C ${CPACK_STARSHELL_SOURCE} log -1 --format=%ct
  OUTPUT_VARIABLE committed OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT committed)
  # Outside a clone, a time that the two packages agree on.
  file(TIMESTAMP ${CPACK_STARSHELL_BUILD}/bin/starshell-server committed "%s" UTC)
endif()
if(NOT DEFINED ENV{SOURCE_DATE_EPOCH})
  set(ENV{SOURCE_DATE_EPOCH} ${committed})
endif()
string(TIMESTAMP moment "%Y%m%d.%H%M%S" UTC)
set(CPACK_DEBIAN_PACKAGE_VERSION ${CPACK_PACKAGE_VERSION}+${moment})

if(DEFINED ENV{DEBFULLNAME} AND DEFINED ENV{DEBEMAIL})
  set(CPACK_DEBIAN_PACKAGE_MAINTAINER "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>")
else()
  set(CPACK_DEBIAN_PACKAGE_MAINTAINER "${CPACK_PACKAGE_VENDOR} <starshell@example.invalid>")
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# Not "games", whose programs belong in /usr/games, where neither sudo nor systemd looks.
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${here}/stage.cmake)
# Maps are lettered in DejaVu Sans. The client loads libcurl only for mail, so dpkg-shlibdeps does not see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, fonts-dejavu-core, libcurl4")

set(about "Starshell referees tabletop wargames fought in the dark. The server alone\n"
  "knows which markers are men, and sends each player only what that side has\nfound out.\n\n")
if(CPACK_PACKAGE_NAME STREQUAL starshell)
  set(component ALL)
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "referee for wargames fought in the dark")
  string(CONCAT CPACK_DEBIAN_PACKAGE_DESCRIPTION ${about}
    "This package has the server, its browser client, the terminal client, and a\n"
    "systemd service that is off until it is enabled.")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", systemd-standalone-sysusers | systemd-sysusers")
  set(CPACK_DEBIAN_PACKAGE_PROVIDES "starshell-client (= ${CPACK_DEBIAN_PACKAGE_VERSION})")
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS starshell-client)
  set(CPACK_DEBIAN_PACKAGE_REPLACES starshell-client)
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${here}/conffiles ${here}/postinst ${here}/prerm ${here}/postrm)
elseif(CPACK_PACKAGE_NAME STREQUAL starshell-client)
  set(component client)
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "terminal client for wargames fought in the dark")
  string(CONCAT CPACK_DEBIAN_PACKAGE_DESCRIPTION ${about}
    "This package has the terminal client alone, for playing on a server that\nsomeone else runs.")
else()
  message(FATAL_ERROR "The packages are starshell and starshell-client, not ${CPACK_PACKAGE_NAME}.")
endif()
set(CPACK_INSTALL_CMAKE_PROJECTS ${CPACK_STARSHELL_BUILD} starshell ${component} /)
