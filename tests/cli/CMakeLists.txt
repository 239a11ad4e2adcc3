conform_test(bad_input SOURCES test_bad_input.c)
conform_test(defect_files SOURCES test_defect_files.c USES conform_defects)
conform_test(pasted_cases SOURCES test_pasted_cases.c USES conform_routines)
conform_test(tuning_files SOURCES test_tuning_files.c USES conform_defects PkgConfig::LIBZIP)
