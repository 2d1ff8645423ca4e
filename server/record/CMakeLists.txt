starshell_library(record chain.cpp rerun.cpp verify.cpp)
target_link_libraries(record PUBLIC engine PRIVATE PkgConfig::sodium)
