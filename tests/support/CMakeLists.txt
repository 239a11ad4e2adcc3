conform_library(harness SOURCES harness.c USES conform_host PkgConfig::CMOCKA PkgConfig::LIBXML2)
target_compile_definitions(conform_harness PUBLIC
  CONFORM_PROGRAM="$<TARGET_FILE:clblast-conform>" CONFORM_HOME="${CONFORM_HOME}"
  CONFORM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CONFORM_BINARY_DIR="${PROJECT_BINARY_DIR}"
  CONFORM_JAVA_HOME="${CONFORM_JAVA_HOME}")
