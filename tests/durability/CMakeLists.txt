find_package(SQLite3 REQUIRED)

starshell_test(durability_test rules host SQLite::SQLite3)
