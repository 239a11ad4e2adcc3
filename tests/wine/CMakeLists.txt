# It needs what under-wine.sh sets up, so it is no ctest entry.
conform_executable(test_zip SOURCES test_zip.c USES conform_harness)
