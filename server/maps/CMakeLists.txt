find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)

starshell_library(maps sites.cpp universal_vtt.cpp weld.cpp)
target_link_libraries(maps PUBLIC geometry scenario PRIVATE Boost::json)
