# Turns the installed files into what a Debian package should hold, just before CPack packs them.
set(source ${CPACK_STARSHELL_SOURCE})
set(stage ${CPACK_TEMPORARY_DIRECTORY})
set(share ${stage}/usr/share)
set(doc ${share}/doc/${CPACK_PACKAGE_NAME})

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Appends the licence of something that is compiled into a program.
function(credit name licence)
  file(READ ${licence} text)
  file(APPEND ${doc}/copyright "\n\n==== ${name} ====\n\n${text}")
endfunction()

# Whatever the browser client's sources import, apart from each other.
function(credit_browser_client)
  set(web ${source}/client-web)
  file(GLOB_RECURSE files ${web}/src/*.ts ${web}/src/*.tsx)
  foreach(file IN LISTS files)
    file(READ ${file} text)
    string(REGEX MATCHALL " from \"(@[a-z-]+/)?[a-z][a-z0-9-]*[\"/]" found "${text}")
    list(APPEND packages ${found})
  endforeach()
  list(TRANSFORM packages REPLACE "^ from \"(.*).$" "\\1")
  list(REMOVE_DUPLICATES packages)
  foreach(package IN LISTS packages)
    file(GLOB licence ${web}/node_modules/${package}/LICENSE*)
    if(package STREQUAL @bufbuild/protobuf)
      # It has no licence file. One of its sources is under a licence of its own, and begins with that.
      file(READ ${web}/node_modules/${package}/dist/esm/wire/varint.js text)
      string(REGEX MATCH "^(//[^\n]*\n)+" text "${text}")
      file(APPEND ${doc}/copyright "\n\n==== ${package} ====\n\nCopyright 2021-2025 Buf Technologies, Inc.\n"
        "Under the licence in /usr/share/common-licenses/Apache-2.0, and in part this one:\n\n${text}")
    elseif(licence)
      credit(${package} ${licence})
    elseif(EXISTS ${web}/node_modules/${package}/package.json)
      message(FATAL_ERROR "The browser client uses ${package}, which has no licence file.")
    endif()
  endforeach()
endfunction()

file(MAKE_DIRECTORY ${doc})
file(COPY_FILE ${source}/LICENSE ${doc}/copyright)
file(APPEND ${doc}/copyright "\nThe programs have parts of the following compiled into them.")
set(compiled_in libcli11-dev libexpected-dev libfmt-dev libtomlplusplus-dev)
if(CPACK_PACKAGE_NAME STREQUAL starshell)
  list(APPEND compiled_in libspdlog-dev libsqlitecpp-dev)
  credit_browser_client()

  file(GLOB units ${source}/deploy/*.service ${source}/deploy/*.timer)
  file(COPY ${units} DESTINATION ${stage}/lib/systemd/system)
  file(COPY ${source}/deploy/server.toml DESTINATION ${stage}/etc/starshell)
  file(COPY ${CMAKE_CURRENT_LIST_DIR}/starshell.conf DESTINATION ${stage}/usr/lib/sysusers.d)
  file(CREATE_LINK ../../starshell/deploy ${share}/doc/starshell/deploy SYMBOLIC)
endif()
foreach(package IN LISTS compiled_in)
  credit(${package} /usr/share/doc/${package}/copyright)
endforeach()

# These keep the manual's links working.
file(CREATE_LINK ../../starshell/scenarios ${share}/doc/starshell/scenarios SYMBOLIC)
file(REMOVE ${share}/doc/starshell/LICENSE)
file(RELATIVE_PATH copyright ${share}/doc/starshell ${doc}/copyright)
file(CREATE_LINK ${copyright} ${share}/doc/starshell/LICENSE SYMBOLIC)

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog "${CPACK_PACKAGE_NAME} (${CPACK_DEBIAN_PACKAGE_VERSION}) stable; urgency=medium\n\n"
  "  * Built from Starshell's source, whose commits list the changes.\n\n"
  " -- ${CPACK_DEBIAN_PACKAGE_MAINTAINER}  ${date}\n")
file(GLOB pages ${share}/man/*/*)
run(gzip -9n ${doc}/changelog ${pages})

# Debian's zsh looks in site-functions only under /usr/local.
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
run(chmod -R u=rwX,go=rX ${stage})
