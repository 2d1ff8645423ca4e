starshell_test(hosted_test rules host)
