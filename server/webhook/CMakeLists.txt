find_package(CURL REQUIRED)

starshell_library(webhook courier.cpp hook.cpp message.cpp)
target_link_libraries(webhook PUBLIC host PRIVATE CURL::libcurl)
# It waits on the network.
target_compile_options(webhook PRIVATE -O0)
