conform_library(calling SOURCES catching.c library.c linkage.c
  USES conform_protocol conform_formats conform_opencl_headers)
if(CONFORM_SYSTEM STREQUAL "linux")
  target_sources(conform_calling PRIVATE linux/foreign_call.c)
  target_link_libraries(conform_calling PUBLIC PkgConfig::LIBFFI)
endif()
conform_library(library_output SOURCES library_output.c "${CONFORM_SYSTEM}/stream_hooks.c"
  USES conform_calling conform_interposer)

# An empty library that answers to CLBlast's SONAME; linkage.c says why.
conform_module(placeholder SOURCES placeholder.c)
target_link_options(conform_placeholder PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:-soname,libclblast.so.1>")
add_dependencies(conform_calling conform_placeholder)

if(CONFORM_HAS_CXX)
  conform_module(catcher SOURCES catcher.cpp)
  add_dependencies(conform_calling conform_catcher)
endif()

# conform_absent_caller(NAME REASON): the caller of a binding that this build cannot have.
function(conform_absent_caller name reason)
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/absent.c.in" absent_${name}.c @ONLY)
  target_sources(conform_worker_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/absent_${name}.c")
endfunction()
