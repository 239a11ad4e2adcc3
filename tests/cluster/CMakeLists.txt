conform_test(allowance SOURCES test_allowance.c USES conform_host)
