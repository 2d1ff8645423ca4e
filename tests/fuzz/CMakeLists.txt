starshell_test(fuzz_test fuzzing)
