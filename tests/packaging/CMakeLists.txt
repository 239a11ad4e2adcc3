if(NOT CLBLAST_CONFORM_INSTALL)
  return()
endif()

set(tools CMAKE="${CMAKE_COMMAND}" CPACK="${CMAKE_CPACK_COMMAND}" CTEST="${CMAKE_CTEST_COMMAND}")
conform_test(installing SOURCES test_installing.c installed.c NEEDS conform_man_page
  LABELS packaging DEFINES ${tools})
conform_test(embedding SOURCES test_embedding.c installed.c NEEDS conform_man_page
  LABELS packaging DEFINES ${tools} GENERATOR="${CMAKE_GENERATOR}")
add_test(NAME self.embedding_fetched COMMAND test_embedding fetch_content)
set_tests_properties(self.embedding_fetched PROPERTIES LABELS "self;packaging;long" TIMEOUT 1500
  SKIP_RETURN_CODE 77)
# Both write into the build folder as they install.
set_tests_properties(self.installing self.embedding PROPERTIES RESOURCE_LOCK install)
conform_test(scripts SOURCES test_scripts.c LABELS packaging)
conform_test(ci_examples SOURCES test_ci_examples.c LABELS packaging)
