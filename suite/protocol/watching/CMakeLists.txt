conform_library(seen_calls SOURCES byte_map.c misuse.c races.c real_call.c
  USES conform_bindings conform_disguise_answers)
conform_library(disguise_answers SOURCES disguise_answers.c USES conform_opencl_headers)
