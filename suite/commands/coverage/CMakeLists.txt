conform_library(coverage
  SOURCES coverage.c covered_run.c kernel_tree.c sites.c tally.c tally_tracefile.c tally_words.c
    tokens.c unreachable.c
  USES conform_engine conform_probes)
configure_file("${PROJECT_SOURCE_DIR}/fixtures/unreachable-code.ini" "${CONFORM_HOME}/unreachable-code.ini"
  COPYONLY)
