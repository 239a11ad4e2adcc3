add_library(mending MODULE mending.c)
add_library(talkative MODULE talkative.c)
foreach(library IN ITEMS mending talkative)
  conform_compile_settings(${library})
  target_link_libraries(${library} PRIVATE conform_opencl_headers OpenCL::OpenCL PkgConfig::GLIB ${CMAKE_DL_LIBS})
endforeach()
# It reaches CLBlast only through dlsym, so the linker would drop the dependency.
target_link_options(talkative PRIVATE LINKER:--no-as-needed)
target_link_libraries(talkative PRIVATE "${CONFORM_CLBLAST_LIBRARY}")

foreach(topic IN ITEMS defect failed output quick)
  conform_test(questions_${topic} SOURCES test_${topic}.c USES conform_trial
    NEEDS mending stand_in talkative LABELS faults preloads
    DEFINES MENDING="$<TARGET_FILE:mending>" TALKATIVE="$<TARGET_FILE:talkative>"
      CONFORM_VERSION="${PROJECT_VERSION}")
endforeach()
