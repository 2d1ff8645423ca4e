find_package(CURL REQUIRED)
find_package(LibXml2 REQUIRED)
pkg_check_modules(gmime REQUIRED IMPORTED_TARGET gmime-3.0)
# Its -pthread does nothing for the compiler, and would keep a precompiled header from being shared.
set_property(TARGET PkgConfig::gmime PROPERTY INTERFACE_COMPILE_OPTIONS "")

starshell_library(letter
  address.cpp frame.cpp token.cpp writing.cpp
  html_text.cpp lines.cpp own_lines.cpp phrases.cpp quotation.cpp reading.cpp
  account.cpp connection.cpp libcurl.cpp transport.cpp)
target_link_libraries(letter PUBLIC common PRIVATE Boost::headers LibXml2::LibXml2 PkgConfig::gmime ${CMAKE_DL_LIBS})
target_include_directories(letter SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
