pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)

starshell_test(picture_test client picture PkgConfig::cairo)
target_sources(picture_test PRIVATE ../cli/views.cpp)
target_include_directories(picture_test PRIVATE ../cli)
