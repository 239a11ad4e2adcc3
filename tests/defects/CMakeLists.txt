add_library(planting MODULE planting.c)
add_library(wrong_in_regions MODULE wrong_in_regions.c)
foreach(library IN ITEMS planting wrong_in_regions)
  conform_compile_settings(${library})
  target_link_libraries(${library} PRIVATE conform_opencl_headers OpenCL::OpenCL PkgConfig::GLIB ${CMAKE_DL_LIBS})
endforeach()
# It reaches CLBlast only through dlsym, so the linker would drop the dependency.
target_link_options(wrong_in_regions PRIVATE LINKER:--no-as-needed)
target_link_libraries(wrong_in_regions PRIVATE "${CONFORM_CLBLAST_LIBRARY}")

conform_library(defect_sites SOURCES sites.c USES conform_trial conform_defects)
conform_test(defect_examples SOURCES test_examples.c USES conform_defect_sites LABELS faults releases)
conform_test(defect_evidence SOURCES test_evidence.c USES conform_defect_sites
  NEEDS planting wrong_in_regions LABELS faults preloads releases
  DEFINES PLANTING="$<TARGET_FILE:planting>" WRONG_IN_REGIONS="$<TARGET_FILE:wrong_in_regions>")
