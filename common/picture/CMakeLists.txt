pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)

starshell_library(picture picture.cpp)
target_link_libraries(picture PUBLIC common PRIVATE PkgConfig::cairo)
# Its time goes in cairo.
target_compile_options(picture PRIVATE -O0)
