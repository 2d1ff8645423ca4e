add_subdirectory(battalion-attack)
add_subdirectory(company-grid)
add_subdirectory(night-skirmish)

starshell_library(rules library.cpp)
target_link_libraries(rules PUBLIC engine PRIVATE scenario battalion company night)

file(GLOB scenarios CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/*.toml)
file(GLOB tables CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/tables/*.toml)
starshell_embed(rules shipped_scenarios ${scenarios})
starshell_embed(rules shipped_tables ${tables})
