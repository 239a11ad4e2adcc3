conform_library(capture SOURCES capture.c capture_judge.c capture_replay.c
  USES conform_seen_calls conform_execution)
