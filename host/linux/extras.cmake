target_sources(conform_host PRIVATE linux/guest.c linux/relay.c linux/helpers.c)
set_source_files_properties(linux/workspace.c PROPERTIES
  COMPILE_DEFINITIONS CONFORM_LIBDIR="${CONFORM_LIBDIR}")
# It defines `sigaction`, which only a process that wants guard pages may get.
target_sources(conform_guard_pages PRIVATE linux/fault_filter.c)

# Exporting OpenCL's names, and only those, puts the interposer between CLBlast and the loader.
function(conform_export_opencl target)
  target_link_options(${target} PRIVATE
    "LINKER:--dynamic-list=${PROJECT_SOURCE_DIR}/suite/worker/interposer/interposer.list")
endfunction()
