find_package(OpenSSL REQUIRED)
find_package(ZLIB REQUIRED)

starshell_library(net
  address.cpp client.cpp crew.cpp frames.cpp line.cpp listener.cpp loop.cpp lounge.cpp peer.cpp server.cpp site.cpp
  tls.cpp)
target_link_libraries(net PUBLIC host PRIVATE Boost::headers OpenSSL::SSL Threads::Threads ZLIB::ZLIB)
target_compile_definitions(net PRIVATE BOOST_ASIO_NO_DEPRECATED)

# Whatever "npm run build" has left there. With nothing, the server's home page says that it has no browser client.
file(GLOB web_client CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client-web/dist/*)
list(FILTER web_client INCLUDE REGEX "\\.(html|js|css|svg)$")
starshell_embed(net web_client_files ${web_client})
