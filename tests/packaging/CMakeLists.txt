if(NOT CLBLAST_CONFORM_INSTALL)
  return()
endif()

set(tools CMAKE="${CMAKE_COMMAND}" CPACK="${CMAKE_CPACK_COMMAND}" CTEST="${CMAKE_CTEST_COMMAND}"
  LIBDIR="${CONFORM_LIBDIR}")
conform_test(installing SOURCES test_installing.c installed.c
  LABELS packaging DEFINES ${tools})
conform_test(embedding SOURCES test_embedding.c installed.c
  LABELS packaging DEFINES ${tools} GENERATOR="${CMAKE_GENERATOR}")
add_test(NAME self.embedding_fetched COMMAND test_embedding fetch_content)
set_tests_properties(self.embedding_fetched PROPERTIES LABELS "self;packaging;long" TIMEOUT 1500
  SKIP_RETURN_CODE 77)
conform_test(tarball SOURCES test_tarball.c installed.c LABELS packaging DEFINES ${tools})
# These write into the build folder as they install.
set_tests_properties(self.installing self.embedding self.tarball PROPERTIES RESOURCE_LOCK install)
conform_test(configuring SOURCES test_configuring.c LABELS packaging
  DEFINES ${tools} OPENBLAS_LIBRARY="${CONFORM_OPENBLAS_LIBRARY}" CBLAS_HEADER="${CONFORM_CBLAS_HEADER}")
conform_test(scripts SOURCES test_scripts.c LABELS packaging)
conform_test(ci_examples SOURCES test_ci_examples.c LABELS packaging)
