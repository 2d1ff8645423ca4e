starshell_library(scenario backdrop.cpp cell_map.cpp field.cpp heading.cpp open_table.cpp rulebook.cpp)
target_link_libraries(scenario PUBLIC common PRIVATE Boost::headers PkgConfig::sodium)
