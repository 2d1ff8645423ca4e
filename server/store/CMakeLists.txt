find_package(SQLiteCpp CONFIG REQUIRED)
find_package(SQLite3 REQUIRED)

starshell_library(store database.cpp postbag.cpp sqlite_outbox.cpp sqlite_timetable.cpp store.cpp)
target_sources(store PRIVATE backup.cpp catalogue.cpp draft_file.cpp)
target_sources(store PRIVATE entries.cpp entry_index.cpp)
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/migrations/*.sql)
starshell_embed(store migrations ${migrations})
target_link_libraries(store PUBLIC common PRIVATE Boost::headers PkgConfig::sodium SQLiteCpp SQLite::SQLite3)
