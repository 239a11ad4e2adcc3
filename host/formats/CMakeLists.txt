conform_library(formats
  SOURCES archive.c c_header.c class_path.c java_class.c library_origin.c native_file.c
    "${CONFORM_SYSTEM}/host_library.c" "${CONFORM_SYSTEM}/link_table.c"
  USES conform_host PkgConfig::LIBZIP ${CMAKE_DL_LIBS})
if(CONFORM_SYSTEM STREQUAL "linux")
  target_sources(conform_formats PRIVATE linux/native_elf.c linux/native_llvm.c)
  target_link_libraries(conform_formats PUBLIC PkgConfig::LIBELF)
else()
  target_sources(conform_formats PRIVATE windows/native_pe.c windows/pe_file.c)
  target_include_directories(conform_formats PUBLIC windows)
endif()
