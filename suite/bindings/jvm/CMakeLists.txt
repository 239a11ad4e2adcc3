# No binding, but what those in Java share.
target_sources(conform_reproducer PRIVATE java_source.c)
conform_embed(conform_reproducer judging_in_java.h judging.java.in)
target_sources(conform_workers PRIVATE java_home.c java_paths.c)
set_source_files_properties(java_home.c TARGET_DIRECTORY conform_workers PROPERTIES
  COMPILE_DEFINITIONS CONFORM_JAVA_HOME="${CONFORM_JAVA_HOME}")
if(NOT CONFORM_JAVA_HOME)
  return()
endif()

target_sources(conform_worker_core PRIVATE jvm.c)
# The JDK's header for Linux also fits 64-bit Windows, which has one calling convention.
target_include_directories(conform_worker_core SYSTEM PRIVATE
  "${CONFORM_JAVA_HOME}/include" "${CONFORM_JAVA_HOME}/include/linux")

add_jar(conform_native_task NativeTask.java OUTPUT_NAME native-task OUTPUT_DIR "${CONFORM_HOME}")
add_dependencies(conform_worker conform_native_task)
