# Each binding's folder adds its row here, and its other parts to the libraries that they belong to.
conform_library(bindings SOURCES binding.c USES conform_routines conform_protocol)

conform_library(calling SOURCES calling/catching.c calling/library.c calling/linkage.c calling/threads.c
  USES conform_bindings conform_formats conform_opencl_headers)
target_include_directories(conform_calling PUBLIC calling)

# An empty library that answers to CLBlast's SONAME; calling/linkage.c says why.
conform_module(placeholder SOURCES calling/placeholder.c)
target_link_options(conform_placeholder PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:-soname,libclblast.so.1>")
add_dependencies(conform_calling conform_placeholder)

if(CONFORM_HAS_CXX)
  conform_module(catcher SOURCES calling/catcher.cpp)
  add_dependencies(conform_calling conform_catcher)
endif()

# conform_absent_caller(NAME REASON): the caller of a binding that this build cannot have.
function(conform_absent_caller name reason)
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/calling/absent.c.in" absent.c @ONLY)
  target_sources(conform_worker_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/absent.c")
endfunction()
