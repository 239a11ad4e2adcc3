if(NOT CONFORM_SYSTEM STREQUAL "linux")
  return()
endif()
# The agent runs inside a user's program, so it links nothing but the C library.
conform_module(agent
  SOURCES calls.c checking.c disguising.c hooks.c overriding.c reading.c thunks.c
    ../../protocol/watching/disguise_answers.c
  USES conform_opencl_headers)
target_include_directories(conform_agent PRIVATE ../../protocol/watching)
set_target_properties(conform_agent PROPERTIES C_VISIBILITY_PRESET hidden)
