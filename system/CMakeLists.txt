conform_library(system SOURCES archive.c c_header.c elf_file.c
  USES conform_support PkgConfig::LIBELF PkgConfig::LIBZIP)
