add_library(disguise MODULE disguise.c)
conform_compile_settings(disguise)
target_link_libraries(disguise PRIVATE conform_opencl_headers PkgConfig::GLIB ${CMAKE_DL_LIBS})
