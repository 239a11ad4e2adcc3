target_sources(conform_bindings PRIVATE functions.c row.c)
target_sources(conform_reproducer PRIVATE language.c)
conform_embed(conform_reproducer program_for_netlib.h arrays.c.in run.c.in)
target_sources(conform_supervisor PRIVATE setup.c)
target_sources(conform_worker_core PRIVATE call.c caller.c checks.c)
target_link_libraries(conform_worker_core PUBLIC PkgConfig::LIBFFI)
# As in any program that defines it, this one takes the place of the library's.
target_link_options(conform_worker PRIVATE LINKER:--export-dynamic-symbol=cblas_xerbla)
