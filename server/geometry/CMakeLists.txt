starshell_library(geometry ground.cpp hexes.cpp light.cpp rectangle.cpp segment.cpp segment_grid.cpp squares.cpp)
target_link_libraries(geometry PUBLIC common)
