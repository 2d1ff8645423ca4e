find_package(benchmark CONFIG REQUIRED)

starshell_library(bench bout.cpp drill.cpp gauges.cpp line.cpp nuisance.cpp process.cpp relay.cpp trials.cpp window.cpp)
target_link_libraries(bench PUBLIC common PRIVATE Boost::headers Threads::Threads)
target_compile_definitions(bench PRIVATE BOOST_ASIO_NO_DEPRECATED)
# The kernel's TCP header, which gauges.cpp needs, clashes with the C library's, which Beast includes.
set_source_files_properties(line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(starshell-load load.cpp)
target_link_libraries(starshell-load PRIVATE bench CLI11::CLI11)
# Flags are read once.
target_compile_options(starshell-load PRIVATE -O0)

add_executable(starshell-cases host_case.cpp rules_cases.cpp town.cpp)
target_link_libraries(starshell-cases PRIVATE bench geometry host picture rules benchmark::benchmark_main)

# It has a malloc of its own, and the sanitizers have theirs.
if(NOT STARSHELL_SANITIZE)
  add_executable(starshell-readers heap.cpp readers.cpp)
  target_link_libraries(starshell-readers PRIVATE fuzzing host mail record rules benchmark::benchmark_main)
  # Its time goes in the readers.
  target_compile_options(starshell-readers PRIVATE -O0)
  set_target_properties(starshell-readers PROPERTIES UNITY_BUILD OFF)
endif()
