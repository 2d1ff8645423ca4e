starshell_library(app doors.cpp mail_check.cpp serve.cpp supervisor.cpp)
target_link_libraries(app PUBLIC net PRIVATE webhook letter mail)
target_sources(app PRIVATE chores.cpp hatch.cpp upkeep.cpp)

add_executable(starshell-server flags.cpp main.cpp)
target_link_libraries(starshell-server PRIVATE app offline record rules CLI11::CLI11)
# Flags are read once. Optimising CLI11 would only lengthen the build.
target_compile_options(starshell-server PRIVATE -O0)
target_sources(starshell-server PRIVATE upkeep_commands.cpp)

# Of the copies of an inline function the linker keeps the first, and that must not be one from unoptimised code. Link
# options come before the program's own objects.
set(optimised net host store record night engine geometry common)
list(TRANSFORM optimised REPLACE ".+" "$<TARGET_FILE:\\0>")
target_link_options(starshell-server PRIVATE -Wl,--whole-archive ${optimised} -Wl,--no-whole-archive)
