pkg_check_modules(pictures REQUIRED IMPORTED_TARGET libpng libturbojpeg libwebp)

starshell_library(offline balance.cpp check.cpp import_map.cpp shrink.cpp simulate.cpp simulated_game.cpp)
target_link_libraries(offline PUBLIC engine PRIVATE maps picture Threads::Threads PkgConfig::pictures)
