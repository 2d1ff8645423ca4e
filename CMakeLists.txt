cmake_minimum_required(VERSION 3.25)
project(starshell VERSION 0.1.0 LANGUAGES CXX)

option(STARSHELL_TESTS "Build the tests" OFF)
option(STARSHELL_BENCH "Build the benchmarks, which the tests also do" OFF)
option(STARSHELL_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wno-missing-field-initializers)
# When it optimises, g++ 12 takes an empty std::optional for an uninitialised value.
add_compile_options($<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-Wno-maybe-uninitialized>)
if(STARSHELL_WERROR)
  add_compile_options(-Werror)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(Protobuf REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(tl-expected CONFIG REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

include(cmake/targets.cmake)

add_subdirectory(proto)
add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(client-cli)

if(STARSHELL_BENCH OR STARSHELL_TESTS)
  add_subdirectory(bench)
  add_subdirectory(fuzz)
endif()

include(cmake/install.cmake)

if(STARSHELL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(STARSHELL_SANITIZE)
  include(cmake/sanitize.cmake)
endif()
