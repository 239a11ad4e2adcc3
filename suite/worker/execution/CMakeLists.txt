conform_library(execution
  SOURCES arena.c arguments.c buffers.c capacity.c ceiling.c events.c execute.c far_buffer.c override.c queue.c
    queue_hold.c residence.c staged_call.c status_check.c timed_call.c
  USES conform_calling conform_predictions conform_guard_pages conform_interposer)
