find_package(CURL REQUIRED)
find_package(LibXml2 REQUIRED)
pkg_check_modules(gmime REQUIRED IMPORTED_TARGET gmime-3.0)

starshell_library(letter token.cpp)
target_link_libraries(letter PUBLIC common PRIVATE CURL::libcurl LibXml2::LibXml2 PkgConfig::gmime)
# Mail waits on the network, and the libraries do the heavy work.
target_compile_options(letter PRIVATE -O0)
