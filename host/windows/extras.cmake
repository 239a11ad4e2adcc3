target_sources(conform_host PRIVATE windows/driver_list.c windows/driver_list_adapters.c
  windows/driver_list_devices.c windows/win32.c)
target_link_libraries(conform_host PUBLIC cfgmgr32 psapi)

# windows/dynamic.c points a library's imports of OpenCL at what the program exports.
function(conform_export_opencl target)
  target_link_options(${target} PRIVATE LINKER:--export-all-symbols)
endfunction()
