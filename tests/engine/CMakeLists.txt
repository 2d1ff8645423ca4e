starshell_test(engine_test support PkgConfig::sodium)
