starshell_library(offline offline.cpp)
target_link_libraries(offline PUBLIC engine)
