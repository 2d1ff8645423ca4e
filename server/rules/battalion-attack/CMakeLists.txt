starshell_library(battalion
  advise.cpp deployment.cpp known.cpp observe.cpp parse.cpp preview.cpp resolve.cpp rules.cpp rulings.cpp setup.cpp)
target_link_libraries(battalion PUBLIC engine geometry scenario)
