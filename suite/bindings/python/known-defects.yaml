# The defects of pyclblast. The build appends them to fixtures/known-defects.yaml.
defects:
  - id: python-ignores-views
    summary: >-
      pyclblast ignores where a slice such as x[2:] or x[::2] starts and how it steps, and works on
      other elements without a word.
    severity: ordinary
    workaround: Pass the whole array, with x_offset and x_inc.
    example: sscal n=1 alpha=2 x_offset=1 arrays=views
    cause: It passes an array's base_data, and never looks at its offset or strides.
    pyclblast: {}
    routines: "*"
    when: >-
      arrays = views and x_offset > 0 or arrays = views and y_offset > 0 or
      arrays = views and x_inc > 1 or arrays = views and y_inc > 1 or
      arrays = views and a_offset > 0 or arrays = views and ap_offset > 0 or
      arrays = views and b_offset > 0 or arrays = views and c_offset > 0 or
      arrays = views and dot_offset > 0 or arrays = views and nrm2_offset > 0 or
      arrays = views and asum_offset > 0 or arrays = views and sum_offset > 0 or
      arrays = views and imax_offset > 0 or arrays = views and imin_offset > 0
    failure: [value, nan, overwrite]
    prediction: views-ignored

  - id: python-ignores-fortran-order
    summary: pyclblast takes a matrix in Fortran's order for a row-major one, without a word.
    severity: ordinary
    workaround: Make the array with order="C", for example from numpy.ascontiguousarray.
    example: sgemv layout=column m=2 n=2 arrays=fortran
    cause: It always passes CLBlastLayoutRowMajor, and never looks at an array's strides.
    pyclblast: {}
    routines: ["*mv", "*sv", "*mm", "*sm", "gemm*", "ger*", "her*", "hpr*", "spr*", "syr*"]
    when: arrays = fortran
    failure: [value, nan, overwrite]
    prediction: layout-ignored
    cure: square-matrix

  - id: python-batch-scalars-overflow
    summary: axpyBatched and gemmBatched with complex128 arrays write past a block on the heap, and can crash.
    severity: ordinary
    workaround: Make one call for each item.
    example: zaxpybatched batch_count=100
    cause: >-
      The block for the scalars has sizeof(dtype_size[dtype]) bytes for each, which is the size of a
      pointer, and a complex128 takes 16.
    pyclblast: {}
    routines: [zaxpybatched, zgemmbatched]
    when: batch_count > 1
    failure: [crash, value, nan, overwrite, status]
    cure: one-item
    shows: partly

  - id: python-wide-index
    summary: amax, amin, max and min accept a uint64 array for the index, and fill only half of it.
    severity: ordinary
    workaround: Use a uint32 array.
    example: isamax n=1 result=uint64
    cause: CLBlast writes 32 bits, and pyclblast allows uint16, uint32 and uint64.
    pyclblast: {}
    routines: [amax, amin, max, min]
    when: result = uint64
    failure: value
    prediction: upper-half-left

  - id: python-refuses-flat-arrays
    summary: pyclblast refuses a one-dimensional array for a single result or a packed matrix.
    severity: edge
    workaround: Pass array.reshape(1, -1).
    example: sdot n=1 arrays=flat
    cause: It applies check_matrix to every operand that has no increment.
    pyclblast: {}
    routines: "*"
    when: arrays = flat
    failure: exception
    subjects: thrown

  - id: python-half-batches-raise
    summary: axpyBatched and gemmBatched raise a KeyError for float16 arrays.
    severity: edge
    workaround: Make one call for each item.
    example: haxpybatched
    cause: The table dtype_size has no entry for float16.
    pyclblast: {}
    routines: [haxpybatched, hgemmbatched]
    failure: exception
    subjects: thrown

  - id: python-zero-alpha-raises
    summary: syr, spr, her and hpr raise pyopencl's LogicError when alpha is 0.
    severity: edge
    workaround: Leave the call out; it has nothing to do.
    example: ssyr layout=row n=1 alpha=0
    cause: CLBlast then returns no event (zero-alpha-leaves-event-null), and pyclblast wraps the null handle.
    pyclblast: {}
    routines: [her, hpr, syr, spr]
    when: alpha = 0
    failure: exception
    subjects: thrown

  - id: python-batch-lengths-unchecked
    summary: If the first list of offsets is shorter than the others, a batched call computes only that many items.
    severity: minor
    workaround: Check that all lists have one length.
    example: saxpybatched batch_count=2 break=short:x_offsets
    cause: The check is a chain of !=, which objects only if every list differs from the next.
    pyclblast: {}
    routines: [axpybatched, gemmbatched]
    when: break = short:x_offsets|short:a_offsets
    failure: accepted

  - id: python-leaks-events
    summary: Each call through pyclblast leaks an OpenCL event.
    severity: minor
    workaround: In a long-running program, make the calls in a process that is replaced now and then.
    example: saxpy event=held
    cause: It wraps CLBlast's event with Event.from_int_ptr, which retains it, and never releases its own reference.
    pyclblast: {}
    tests: ["events.python.*", "cache.python.*"]
    failure: leak
    subjects: event
