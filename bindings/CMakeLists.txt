# Each binding's folder adds its row here, and its other parts to the libraries that they belong to.
conform_library(bindings SOURCES binding.c USES conform_routines conform_protocol)

conform_library(calling SOURCES calling/library.c calling/linkage.c calling/threads.c
  USES conform_bindings conform_formats conform_opencl_headers)
target_include_directories(conform_calling PUBLIC calling)

# An empty library that answers to CLBlast's SONAME; calling/linkage.c says why.
add_library(conform_placeholder MODULE calling/placeholder.c)
conform_compile_settings(conform_placeholder)
target_link_options(conform_placeholder PRIVATE "LINKER:-soname,libclblast.so.1")
set_target_properties(conform_placeholder PROPERTIES
  PREFIX "" OUTPUT_NAME placeholder LIBRARY_OUTPUT_DIRECTORY "$<1:${CONFORM_HOME}>")
add_dependencies(conform_calling conform_placeholder)
