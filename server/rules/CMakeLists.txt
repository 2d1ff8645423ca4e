add_subdirectory(battalion-attack)
add_subdirectory(company-grid)
add_subdirectory(indochina)
add_subdirectory(mass-battle)
add_subdirectory(night-skirmish)

starshell_library(rules import.cpp library.cpp)
target_link_libraries(rules PUBLIC engine PRIVATE scenario battalion company indochina mass night)

file(GLOB scenarios CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/*.toml)
file(GLOB tables CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/tables/*.toml)
starshell_embed(rules shipped_scenarios ${scenarios})
starshell_embed(rules shipped_tables ${tables})

# A rule set's page of the manual has the name of its folder.
file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM folders REPLACE "(.*)/.*" "${PROJECT_SOURCE_DIR}/docs/\\1.md")
file(GLOB pages CONFIGURE_DEPENDS ${folders})
starshell_embed(rules rules_pages ${pages})
