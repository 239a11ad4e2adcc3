conform_library(interposer
  SOURCES compile_watch.c disguise.c interposer.c interposer_commands.c interposer_programs.c
    meddling.c printing.c probing.c source_binaries.c turn.c
  USES conform_probes conform_tuning conform_opencl_headers
    "$<IF:${CONFORM_FOR_HOST_LIBRARY},conform_without_opencl,OpenCL::OpenCL>")
conform_library(without_opencl SOURCES without_opencl.c)
