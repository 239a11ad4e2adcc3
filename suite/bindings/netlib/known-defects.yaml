# The defects of CLBlast's Netlib API. The build appends them to fixtures/known-defects.yaml.
defects:
  - id: netlib-zero-size-throws
    summary: A cblas_ call with a size of 0 ends the program, where CBLAS returns quietly.
    severity: ordinary
    workaround: Do not make the call if a size is 0; if only k is, scale C by beta yourself.
    example: sscal n=0
    cause: >-
      The wrappers in src/clblast_netlib_c.cpp pass every size on. An empty buffer, or the status
      for an invalid dimension, becomes a C++ exception that nothing catches.
    binding: netlib
    routines: "*"
    when: zero_size = on
    failure: [exception, status]
    subjects: [thrown, "-1017"]

  - id: netlib-negative-increment-aborts
    summary: A cblas_ call with a negative increment ends the program, where CBLAS goes through the vector backwards.
    severity: ordinary
    workaround: Copy the vector into its reversed order, and pass a positive increment.
    example: saxpy n=1 x_inc=-1
    cause: >-
      The wrappers ask for a buffer of n times the increment, which is then negative. A driver that
      refuses it at once makes a destructor throw, and any other makes the copy throw.
    binding: netlib
    routines: "*"
    when: negative_inc = on
    failure: [crash, exception, status]
    subjects: [call, thrown, "-*"]

  - id: netlib-copies-past-arrays
    summary: >-
      A cblas_ call reads past the last element of an array that has an increment above 1 or a
      larger leading dimension, and writes the same bytes back there.
    severity: ordinary
    workaround: >-
      Let each vector have n times its increment, and each matrix a whole last row or column, and let
      no other thread write to the gaps meanwhile.
    example: sscal n=1 x_inc=2 buffers=bare
    cause: >-
      The wrappers copy n * inc elements of a vector, and a whole leading dimension for the last line
      of a matrix, to the device and back.
    binding: netlib
    routines: "*"
    when: gaps = on and buffers != guarded
    failure: [overread, overwrite]
    subjects: [a, b, c, x, y, z]
    cure: room-to-spare

  - id: netlib-swap-undoes-itself
    summary: >-
      cblas_?swap on two vectors whose elements alternate in memory, such as two rows of a
      column-major matrix, leaves the first one nearly unchanged.
    severity: ordinary
    workaround: Swap such rows on the host.
    example: sswap n=2 x_inc=2 y_offset=1 y_inc=2 shared=x,y
    cause: >-
      The wrappers copy each vector back with its gaps. The gaps of y still hold the old elements of
      x, and y is copied last.
    binding: netlib
    routines: swap
    when: shared != none and x_inc > 1 and y_inc > 1
    failure: value
    prediction: gaps-copied-back

  - id: netlib-complex-sum-is-real
    summary: cblas_scsum and cblas_dzsum return only the real part of the sum.
    severity: ordinary
    workaround: >-
      Sum the real parts and the imaginary parts with cblas_ssum or cblas_dsum, each with twice the
      increment.
    example: scsum n=1
    cause: They are declared like cblas_scasum, whose result is real.
    binding: netlib
    routines: [scsum, dzsum]
    failure: nan
    prediction: real-part-only

  - id: netlib-tie-not-first
    summary: cblas_i?amax and its kin return any of several tied positions, where CBLAS returns the first.
    severity: edge
    workaround: Search the elements before the returned position for an equal one.
    example: isamax n=3 data=ties data_at=2 strict=on
    cause: The kernel's reduction keeps whichever candidate it meets last.
    binding: netlib
    routines: [amax, amin, max, min]
    when: strict = on and data = ties
    failure: value
    prediction: any-tied-position
    shows: partly

  - id: netlib-clears-imaginary-diagonal
    summary: >-
      With alpha 0 and beta 1, HER2, HPR2, HERK and HER2K set the imaginary parts of the diagonal to
      0, where CBLAS leaves the matrix alone.
    severity: edge
    workaround: Leave the call out; it has nothing to do.
    example: cher2 n=1 alpha=0 strict=on
    cause: CLBlast runs its kernel, and BLAS returns at once.
    binding: netlib
    routines: [her2, hpr2, herk, her2k]
    when: strict = on and alpha = 0
    failure: value
    prediction: diagonal-made-real

  - id: netlib-symm-sizes
    summary: >-
      cblas_?symm and cblas_?hemm with row-major matrices, side right and m other than n end the
      program.
    severity: ordinary
    workaround: "Make the column-major call instead: side left, the other triangle, and m and n exchanged."
    example: ssymm layout=row side=right m=1 n=2
    cause: In that case the wrappers give A the number of rows of B, and B that of A.
    binding: netlib
    routines: [symm, hemm]
    when: layout = row and side = right and m != n
    failure: [status, overread]
    subjects: ["-1011", "-1010", a, b]
    cure: square-matrix

  - id: netlib-omatcopy-sizes
    summary: cblas_?omatcopy ends the program, or reads and writes past B, unless the matrix is square.
    severity: ordinary
    workaround: Use the C API for this routine.
    example: somatcopy layout=row m=2 n=1
    cause: The wrappers take the number of B's columns for that of its rows, and the reverse.
    binding: netlib
    routines: omatcopy
    when: m != n and break != zero:layout|zero:a_transpose
    # The overrun can be megabytes long, and so end in A or in the heap.
    failure: [status, overread, overwrite, crash]
    subjects: ["-1010", a, b, call]
    cure: square-matrix
    shows: partly

  - id: netlib-image-sizes
    summary: >-
      cblas_?im2col and cblas_?col2im copy as much of col as the image has, so that results are
      missing and the kernel runs past its buffer.
    severity: ordinary
    workaround: Use the C API for these two.
    example: sim2col pad_w=1
    cause: The wrappers size col as channels * height * width, whatever the window.
    binding: netlib
    routines: [im2col, col2im]
    when: >-
      kernel_h > 1 or kernel_w > 1 or pad_h > 0 or pad_w > 0 or stride_h > 1 or stride_w > 1
    failure: [value, nan, overread, overwrite, crash, timeout]
    subjects: [col, im, scratch, call]
    cure: window-of-one
    shows: partly

  - id: netlib-unimplemented-throws
    summary: The cblas_ functions for ROTG, ROTMG, ROT, ROTM, TBSV and TPSV exist, and end the program.
    severity: ordinary
    workaround: Take these routines from another BLAS, and link it before CLBlast for them.
    example: srot n=1
    cause: CLBlast does not implement them, and the wrappers throw its status as an exception.
    binding: netlib
    routines: [rotg, rotmg, rot, rotm, tbsv, tpsv]
    failure: status
    subjects: "-1024"

  - id: netlib-no-xerbla
    summary: An invalid cblas_ call throws a C++ exception or is carried out, and never calls cblas_xerbla.
    severity: minor
    workaround: Check the arguments before the call.
    example: sgemv break=zero:layout
    cause: The wrappers check nothing themselves, and throw any status that comes back.
    binding: netlib
    routines: "*"
    when: break = zero:*|short:*|negative:*
    failure: [accepted, exception]

  - id: netlib-negative-size-aborts
    summary: A cblas_ call with a negative size ends the program, and never calls cblas_xerbla.
    severity: minor
    workaround: Check the sizes before the call.
    example: sgemv break=negative:n
    cause: As with a negative increment, the buffer is too large to be made.
    binding: netlib
    routines: "*"
    when: break = negative:*
    failure: [crash, exception]
    subjects: [call, thrown]

  - id: netlib-invalid-option-overruns
    summary: A cblas_ call with an invalid layout, side or transposition can run past its arrays.
    severity: minor
    workaround: Check the options before the call.
    example: somatcopy layout=row m=1 n=100 break=zero:layout
    cause: The wrappers take an invalid option for one of the valid ones, and size their copies by that.
    binding: netlib
    routines: "*"
    when: break = zero:layout|zero:side|zero:*transpose
    failure: [overread, overwrite]
    subjects: [a, b, c, x, y]
    cure: valid-call
    shows: partly

  - id: netlib-keeps-programs
    summary: Each cblas_ call builds its program again for a new context, and keeps both until the process ends.
    severity: minor
    workaround: Build CLBlast with -DNETLIB_PERSISTENT_OPENCL=ON, or call CLBlastClearCache now and then.
    example: cache.netlib.saxpy.repeated_calls
    cause: Each wrapper makes a context of its own, and CLBlast's cache holds a program for each context.
    binding: netlib
    tests: cache.netlib.*.repeated_calls
    failure: leak
    subjects: program

  - id: netlib-functions-missing
    summary: The CBLAS functions sdsdot, dsdot, csscal and zdscal are missing.
    severity: minor
    workaround: Link another BLAS after CLBlast for them.
    example: api.netlib.library.exports
    cause: The wrappers are generated from CLBlast's own routines, which do not include these.
    binding: netlib
    tests: api.netlib.library.exports
    failure: mismatch
    subjects: [cblas_sdsdot, cblas_dsdot, cblas_csscal, cblas_zdscal]

  - id: netlib-kernel-mode-number
    summary: clblast_netlib_c.h gives cross-correlation another number than CLBlast's other headers do.
    severity: minor
    workaround: None is needed, as long as the library takes any number but 152 for cross-correlation.
    example: constants.netlib.kernel_mode.header
    cause: The header has 141, the number of the left side, for 151.
    binding: netlib
    tests: constants.netlib.kernel_mode.header
    failure: mismatch
    subjects: CLBlastKernelModeCrossCorrelation
