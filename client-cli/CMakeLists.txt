pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)

starshell_library(client
  # The server and the disk
  keyring.cpp roll_book.cpp seat.cpp sitting.cpp socket.cpp trust.cpp
  # Drawing
  canvas.cpp grid_map.cpp invitations.cpp labels.cpp line.cpp pages.cpp printing.cpp stacks.cpp symbols.cpp table_map.cpp
  # Order sheets
  sheet_commands.cpp sheet_page.cpp
  # Turn reports
  report.cpp
  # Mail
  mail_addresses.cpp saved_mail.cpp
  # Finished games
  export.cpp reel.cpp replay.cpp
  # Commands
  commands.cpp console.cpp eyes.cpp full_screen.cpp help.cpp keyboard.cpp layout.cpp line_screen.cpp play.cpp shipped.cpp
  survey.cpp)
target_link_libraries(client PUBLIC common PRIVATE letter picture Boost::headers PkgConfig::libedit PkgConfig::sodium Threads::Threads)
find_package(OpenSSL REQUIRED)
target_link_libraries(client PRIVATE OpenSSL::SSL)

file(GLOB scenarios CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/*.toml)
starshell_embed(client listed_scenarios ${scenarios})

add_executable(starshell main.cpp)
target_link_libraries(starshell PRIVATE client CLI11::CLI11)

# The client waits on people and the network. Optimising it would only lengthen the first build.
target_compile_options(client PRIVATE -O0)
target_compile_options(starshell PRIVATE -O0)
# Except these small files, whose code runs for every place on a map.
set_source_files_properties(canvas.cpp labels.cpp line.cpp PROPERTIES COMPILE_OPTIONS -O2)
