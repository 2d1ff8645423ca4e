starshell_library(support test_game.cpp)
target_link_libraries(support PUBLIC rules GTest::gmock)
target_compile_options(support PRIVATE -O0)
