starshell_test(host_test host)
