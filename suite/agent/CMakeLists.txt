# The agent runs inside a user's program, so it uses nothing but the C library.
add_library(conform_agent_protocol INTERFACE)
target_include_directories(conform_agent_protocol INTERFACE .)
if(NOT CONFORM_SYSTEM STREQUAL "linux")
  return()
endif()
conform_module(agent SOURCES calls.c checking.c hooks.c reading.c thunks.c USES conform_opencl_headers)
set_target_properties(conform_agent PROPERTIES C_VISIBILITY_PRESET hidden)
