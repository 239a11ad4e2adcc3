conform_library(test_cases SOURCES cases.c USES conform_routines conform_harness)
conform_library(test_device SOURCES device.c USES conform_oracle conform_test_cases)

conform_test(reference_examples SOURCES test_examples.c USES conform_test_device PkgConfig::LIBYAML)
conform_test(reference_storage SOURCES test_storage.c USES conform_test_cases)
conform_test(reference_case_text SOURCES test_case_text.c USES conform_test_cases)
conform_test(reference_bounds SOURCES test_bounds.c USES conform_test_device)
conform_test(reference_judge SOURCES test_judge.c USES conform_test_device)
conform_test(reference_data SOURCES test_data.c USES conform_test_device)
conform_test(reference_plain SOURCES test_plain.c USES conform_test_device)
conform_test(reference_twister SOURCES test_twister.c USES conform_oracle)
conform_test(reference_placement SOURCES test_placement.c USES conform_test_device)
conform_test(reference_netlib SOURCES test_netlib.c USES conform_test_device conform_plan
  DEFINES NETLIB_BLAS="/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/blas/libblas.so.3" LABELS preloads)
