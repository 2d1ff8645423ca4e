starshell_test(letter_test letter)
