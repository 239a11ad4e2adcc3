add_library(conform_mutator MODULE mutator.c)
conform_compile_settings(conform_mutator)
target_link_libraries(conform_mutator PRIVATE conform_opencl_headers PkgConfig::GLIB ${CMAKE_DL_LIBS})
set_target_properties(conform_mutator PROPERTIES
  PREFIX "" OUTPUT_NAME mutator LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

conform_library(mutation SOURCES edits.c kernel_text.c USES conform_host)

# It lies beside the program, so that it finds the same worker.
conform_executable(mutation-score FOLDER "${PROJECT_BINARY_DIR}"
  SOURCES equivalents.c main.c mutants.c survey.c trial.c
  USES conform_mutation conform_engine)
add_dependencies(mutation-score conform_mutator conform_worker)
