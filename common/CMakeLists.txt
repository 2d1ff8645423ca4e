pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

starshell_library(common cells.cpp choosing.cpp file.cpp grammar.cpp link.cpp place.cpp record_file.cpp text.cpp wire.cpp)
target_sources(common PRIVATE blank_sheet.cpp brief_move.cpp duration.cpp saved_text.cpp sheet.cpp sheet_orders.cpp)
target_link_libraries(common PUBLIC proto fmt::fmt tl::expected PRIVATE Boost::url PkgConfig::utf8proc)
target_compile_definitions(common PUBLIC STARSHELL_VERSION="${PROJECT_VERSION}")
target_sources(common PRIVATE report_html.cpp report_outline.cpp report_text.cpp turn_report.cpp view_words.cpp)

pkg_check_modules(qrencode REQUIRED IMPORTED_TARGET libqrencode)
target_sources(common PRIVATE qr_code.cpp)
target_link_libraries(common PRIVATE PkgConfig::qrencode)

add_subdirectory(picture)

find_package(tomlplusplus CONFIG REQUIRED)
target_sources(common PRIVATE document.cpp house_rules.cpp)
target_link_libraries(common PRIVATE tomlplusplus::tomlplusplus)

add_subdirectory(letter)
