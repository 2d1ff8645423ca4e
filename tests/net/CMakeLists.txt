starshell_test(net_test net)
