starshell_test(umpire_test support)
