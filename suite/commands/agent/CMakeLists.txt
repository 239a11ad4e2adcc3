if(NOT CONFORM_SYSTEM STREQUAL "linux")
  return()
endif()
# The agent runs inside a user's program, so it links nothing but the C library.
conform_module(agent
  SOURCES arrays.c calls.c checking.c compiling.c disguising.c dispatch.c ending.c hooks.c
    ordering.c overriding.c reading.c running.c starting.c telling.c thunks.c unwinding.c
    ../../protocol/watching/disguise_answers.c
  USES conform_opencl_headers)
target_include_directories(conform_agent PRIVATE ../../protocol/watching)
# The Netlib API throws exceptions through the agent's frames.
target_compile_options(conform_agent PRIVATE -fasynchronous-unwind-tables)
set_target_properties(conform_agent PROPERTIES C_VISIBILITY_PRESET hidden)
