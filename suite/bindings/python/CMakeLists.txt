target_sources(conform_bindings PRIVATE call_text.c functions.c row.c)
target_sources(conform_reproducer PRIVATE language.c)
conform_embed(conform_reproducer program_in_python.h program.py.in)
target_sources(conform_workers PRIVATE setup.c)
target_sources(conform_doctor PRIVATE examiner.c)
if(NOT CONFORM_SYSTEM STREQUAL "linux")
  conform_absent_caller(python "this binding is tested only on Linux")
  return()
endif()
target_sources(conform_worker_core PRIVATE caller.c checks.c interpreter.c)
configure_file(examine.py "${CONFORM_HOME}/examine.py" COPYONLY)

# The worker again, as a library for an interpreter to load. A sanitizer would have to be part of
# that interpreter.
if(NOT CLBLAST_CONFORM_SANITIZE)
  conform_module(python_worker SOURCES entry.c USES conform_worker_core)
  target_link_options(conform_python_worker PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  add_dependencies(clblast-conform conform_python_worker)
  configure_file(worker.py "${CONFORM_HOME}/worker.py" COPYONLY)
endif()
