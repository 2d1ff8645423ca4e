starshell_test(cli_test client rapidcheck)
