find_package(tomlplusplus CONFIG REQUIRED)

starshell_library(scenario cell_map.cpp document.cpp field.cpp heading.cpp open_table.cpp)
target_link_libraries(scenario PUBLIC common PRIVATE tomlplusplus::tomlplusplus Boost::headers)
