# How a folder becomes a target.

# starshell_library(NAME SOURCE...) makes the current folder the library NAME. Its headers are included as
# "NAME/file.hpp" through a link that only its dependents have on their path, so an include against the design's
# arrows does not compile.
function(starshell_library name)
  add_library(${name} STATIC ${ARGN})
  set(root ${CMAKE_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)
  target_include_directories(${name} PUBLIC ${root})
endfunction()

# starshell_embed(TARGET FUNCTION FILE...) compiles text files into TARGET, in order of name, as
#   std::span<const EmbeddedFile> starshell::FUNCTION();
function(starshell_embed target function)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DOUTPUT=${output} "-DFILES=${ARGN}" -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
