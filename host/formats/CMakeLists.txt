conform_library(formats
  SOURCES archive.c c_header.c class_path.c elf_file.c host_library.c java_class.c native_elf.c
    native_file.c native_llvm.c
  USES conform_host PkgConfig::LIBELF PkgConfig::LIBZIP ${CMAKE_DL_LIBS})
