conform_library(loading SOURCES launch.c loading.c USES conform_supervisor)

if(CONFORM_JAVA_HOME)
  add_jar(conform_loading_probe LoadingProbe.java OUTPUT_NAME loading-probe
    OUTPUT_DIR "${CONFORM_HOME}")
  add_dependencies(conform_loading conform_loading_probe)
  configure_file(loading.clj "${CONFORM_HOME}/loading.clj" COPYONLY)
endif()
