conform_library(seen_calls SOURCES misuse.c real_call.c
  USES conform_routines conform_agent_protocol conform_opencl_headers)
conform_library(capture SOURCES capture.c capture_judge.c capture_replay.c
  USES conform_seen_calls conform_execution)
