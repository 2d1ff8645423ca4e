find_package(SQLiteCpp CONFIG REQUIRED)

starshell_test(store_test store SQLiteCpp)
