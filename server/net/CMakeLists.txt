starshell_library(net address.cpp server.cpp)
target_link_libraries(net PUBLIC host PRIVATE Boost::headers Threads::Threads)
target_compile_definitions(net PRIVATE BOOST_ASIO_NO_DEPRECATED)
