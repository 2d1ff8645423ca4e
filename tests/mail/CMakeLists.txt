starshell_test(mail_test mail rules)
