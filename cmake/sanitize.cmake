# The builds of scripts/sanitize and scripts/fuzz, with clang. STARSHELL_SANITIZE is "address", for ASan and UBSan with
# libFuzzer's coverage, or "thread". This is included last, since it changes every target.

function(targets_under folder result)
  get_property(found DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  get_property(folders DIRECTORY ${folder} PROPERTY SUBDIRECTORIES)
  foreach(next IN LISTS folders)
    targets_under(${next} more)
    list(APPEND found ${more})
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

if(STARSHELL_SANITIZE STREQUAL "address")
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  # The library's own checks see what ASan cannot: an index past the size but within the capacity, an empty optional.
  set(checks -D_GLIBCXX_ASSERTIONS)
elseif(STARSHELL_SANITIZE STREQUAL "thread")
  set(sanitizers -fsanitize=thread)
else()
  message(FATAL_ERROR "STARSHELL_SANITIZE must be \"address\" or \"thread\".")
endif()

# Optimising takes longer than it saves, except for the loops over text and over walls.
set(optimised common geometry)
# No fuzzer reaches these, or learns anything from them.
set(unguided app bench client fuzzing fuzzer_entry offline picture proto support webhook)

targets_under(${PROJECT_SOURCE_DIR} every_target)

add_library(sanitizer_options OBJECT ${CMAKE_CURRENT_LIST_DIR}/sanitizer_options.cpp)
target_compile_definitions(sanitizer_options PRIVATE STARSHELL_REPORTS="${CMAKE_BINARY_DIR}/reports")

foreach(target IN LISTS every_target)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "UTILITY" OR type STREQUAL "INTERFACE_LIBRARY")
    continue()
  endif()
  # A whole library is one unit, so that each template is instrumented once for it. The client and the benchmarks
  # keep the release build's smaller units, since files in different ones may share a private name.
  if(type STREQUAL "STATIC_LIBRARY" AND NOT target MATCHES "^(bench|client)$")
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  endif()
  target_compile_options(${target} PRIVATE ${sanitizers} ${checks} -gline-tables-only -fno-omit-frame-pointer -w
    $<IF:$<IN_LIST:${target},${optimised}>,-O1,-O0>)
  if(type STREQUAL "EXECUTABLE")
    target_link_options(${target} PRIVATE ${sanitizers} -fuse-ld=mold)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:sanitizer_options>)
  elseif(STARSHELL_SANITIZE STREQUAL "address" AND NOT target IN_LIST unguided)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endforeach()
