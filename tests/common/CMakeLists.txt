starshell_test(common_test common)
