conform_test(loading SOURCES test_loading.c USES conform_staging)
