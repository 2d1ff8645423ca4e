starshell_library(fuzzing desk.cpp games.cpp mutation.cpp target.cpp
  frames.cpp http.cpp mail.cpp map.cpp orders.cpp record.cpp scenario.cpp wire.cpp)
target_link_libraries(fuzzing PUBLIC common PRIVATE host mail net record rules)
target_compile_definitions(fuzzing PRIVATE STARSHELL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(fuzzing PRIVATE -O0)

# Every build compiles the entry points; only clang has a libFuzzer to link them with.
add_library(fuzzer_entry OBJECT entry.cpp)
target_link_libraries(fuzzer_entry PUBLIC fuzzing)
target_compile_options(fuzzer_entry PRIVATE -O0)

if(STARSHELL_SANITIZE STREQUAL "address")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzzer_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
