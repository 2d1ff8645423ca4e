starshell_test(maps_test support maps rules)
