conform_library(host
  SOURCES allowance.c channel.c child.c clock.c dynamic.c files.c folder.c guest.c interrupt.c machine.c process.c
    text_file.c workspace.c
  USES conform_support PkgConfig::JANSSON ${CMAKE_DL_LIBS} m)

# It defines `sigaction`, which only a process that wants guard pages may get.
conform_library(guard_pages SOURCES fault_filter.c guard_pages.c USES conform_host)

add_subdirectory(formats)
