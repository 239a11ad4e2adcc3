conform_library(workers
  SOURCES binding_setup.c device.c kernel_cache.c worker_output.c worker_process.c
  USES conform_protocol conform_tuning)
