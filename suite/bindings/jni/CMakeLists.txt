target_sources(conform_bindings PRIVATE row.c)
target_sources(conform_reproducer PRIVATE language.c)
conform_embed(conform_reproducer program_in_java.h program.java.in)
target_sources(conform_workers PRIVATE java.c launch.c loading.c setup.c)
target_sources(conform_doctor PRIVATE doctor/audit.c doctor/audit_classes.c doctor/audit_natives.c
  doctor/audit_versions.c doctor/examiner.c doctor/inventory.c doctor/stage_binding.c
  doctor/stage_java.c)

if(NOT CONFORM_JAVA_HOME)
  conform_absent_caller(jni "clblast-conform was built without a JDK")
  return()
endif()

target_sources(conform_worker_core PRIVATE caller.c checks.c jni_call.c jni_reflect.c)

add_jar(conform_loading_probe LoadingProbe.java OUTPUT_NAME loading-probe
  OUTPUT_DIR "${CONFORM_HOME}")
add_dependencies(clblast-conform conform_loading_probe)
configure_file(loading.clj "${CONFORM_HOME}/loading.clj" COPYONLY)
