pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)

starshell_library(picture counters.cpp frame.cpp legend.cpp looks.cpp muster.cpp pen.cpp picture.cpp room.cpp scenery.cpp)
target_link_libraries(picture PUBLIC common PRIVATE PkgConfig::cairo)
# Its time goes in cairo.
target_compile_options(picture PRIVATE -O0)
