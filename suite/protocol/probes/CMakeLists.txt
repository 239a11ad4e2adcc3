conform_library(probes SOURCES probe_folder.c probed_program.c USES conform_host)
