add_library(conform_unruly MODULE unruly.c)
conform_compile_settings(conform_unruly)
target_link_libraries(conform_unruly PRIVATE
  conform_opencl_headers "-Wl,--no-as-needed" "${CONFORM_CLBLAST_LIBRARY}" ${CMAKE_DL_LIBS})

foreach(name IN ITEMS interruptions surroundings)
  conform_test(${name} SOURCES test_${name}.c NEEDS conform_unruly
    DEFINES UNRULY_LIBRARY="$<TARGET_FILE:conform_unruly>")
endforeach()
conform_test(driver_settings SOURCES test_driver_settings.c USES conform_engine)
conform_test(memory_budget SOURCES test_memory_budget.c USES conform_engine)
