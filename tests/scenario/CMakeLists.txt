starshell_test(scenario_test support)
