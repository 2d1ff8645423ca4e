starshell_library(net address.cpp server.cpp)
target_link_libraries(net PUBLIC host PRIVATE Boost::headers Threads::Threads)
