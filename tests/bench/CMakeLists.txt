starshell_test(bench_test bench support)
