conform_library(seen_calls SOURCES misuse.c real_call.c USES conform_routines conform_opencl_headers)
