conform_executable(conform_generate_calls SOURCES direct/generate_calls.c USES conform_routines)
add_custom_command(OUTPUT direct_calls.c COMMAND conform_generate_calls direct_calls.c
  DEPENDS conform_generate_calls)

if(CONFORM_JAVA_HOME)
  set(jni_sources jni/jni_binding.c jni/jni_call.c jni/jni_linkage.c jni/jni_reflect.c jni/jvm.c)
else()
  set(jni_sources jni/no_jdk.c)
endif()
conform_library(bindings
  SOURCES library.c direct/convention.c direct/direct.c "${CMAKE_CURRENT_BINARY_DIR}/direct_calls.c" ${jni_sources}
  USES conform_routines conform_system conform_opencl_headers ${CMAKE_DL_LIBS})

if(CONFORM_JAVA_HOME)
  target_include_directories(conform_bindings SYSTEM PRIVATE
    "${CONFORM_JAVA_HOME}/include" "${CONFORM_JAVA_HOME}/include/linux")
  add_jar(conform_native_task jni/NativeTask.java OUTPUT_NAME native-task OUTPUT_DIR "${CONFORM_HOME}")
  add_dependencies(conform_bindings conform_native_task)
endif()

# An empty library that answers to CLBlast's SONAME; jni_linkage.c says why.
add_library(conform_placeholder MODULE jni/placeholder.c)
conform_compile_settings(conform_placeholder)
target_link_options(conform_placeholder PRIVATE "LINKER:-soname,libclblast.so.1")
set_target_properties(conform_placeholder PROPERTIES
  PREFIX "" OUTPUT_NAME placeholder LIBRARY_OUTPUT_DIRECTORY "$<1:${CONFORM_HOME}>")
add_dependencies(conform_bindings conform_placeholder)
