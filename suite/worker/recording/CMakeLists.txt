conform_library(recording SOURCES dry_driver.c recording.c USES conform_execution conform_library_output)
