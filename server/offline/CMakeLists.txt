pkg_check_modules(pictures REQUIRED IMPORTED_TARGET libpng libturbojpeg libwebp)

starshell_library(offline import_map.cpp offline.cpp shrink.cpp)
target_link_libraries(offline PUBLIC engine PRIVATE maps PkgConfig::pictures)
