conform_test(layers SOURCES test_layers.c USES conform_engine)
conform_test(python_text SOURCES test_python_text.c USES conform_bindings)

# Without a C++ compiler there is no stand-in, and the tests that need it are skipped.
set(stand_in "")
set(needs conform_mutator)
if(CONFORM_HAS_CXX)
  add_library(all_apis_stand_in MODULE stand_in/c_api.c stand_in/cblas.c stand_in/cxx_api.cpp
    stand_in/throwing.cpp)
  conform_compile_settings(all_apis_stand_in)
  target_link_libraries(all_apis_stand_in PRIVATE "${CONFORM_CLBLAST_LIBRARY}"
    conform_opencl_headers OpenCL::OpenCL PkgConfig::GLIB ${CMAKE_DL_LIBS})
  set(stand_in "$<TARGET_FILE:all_apis_stand_in>")
  list(APPEND needs all_apis_stand_in)
endif()

foreach(topic IN ITEMS blame contracts python tuners)
  conform_test(bindings_${topic} SOURCES test_${topic}.c runs.c USES conform_trial NEEDS ${needs}
    DEFINES ALL_APIS="${stand_in}" MUTATOR="$<TARGET_FILE:conform_mutator>" LABELS faults preloads)
endforeach()
