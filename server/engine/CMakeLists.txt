starshell_library(engine random.cpp)
target_link_libraries(engine PUBLIC common Boost::headers)
