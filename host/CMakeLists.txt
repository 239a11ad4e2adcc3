# What needs more than GLib has a file of the same name in the folder of each system.
set(own allowance.c clock.c dynamic.c files.c fixed_mapping.c interrupt.c machine.c process.c
  spawned.c workspace.c)
list(TRANSFORM own PREPEND "${CONFORM_SYSTEM}/")
conform_library(host
  SOURCES channel.c child.c folder.c shell.c text_file.c ${own}
  USES conform_support PkgConfig::JANSSON ${CMAKE_DL_LIBS} m)
target_include_directories(conform_host PUBLIC "${CONFORM_SYSTEM}")

conform_library(guard_pages SOURCES "${CONFORM_SYSTEM}/guard_pages.c" USES conform_host)

include("${CONFORM_SYSTEM}/extras.cmake")
add_subdirectory(formats)
