# The defects of CLBlast's C++ API. The build appends them to fixtures/known-defects.yaml.
defects:
  - id: tuner-ignores-precision
    summary: The Tune functions time single-precision kernels, whatever their type.
    severity: minor
    workaround: For any other precision than single, run CLBlast's tuner programs with -precision.
    example: tuning.cxx.tunexdot.complex
    cause: >-
      The functions of tuning_api.cpp never set the precision of their Arguments, which stays at
      single, and TunerAPI compiles with that. A driver that checks the size of a scalar refuses it.
    binding: cxx
    tests: tuning.cxx.tune*.complex
    failure: [mismatch, status]
    subjects: [PRECISION, "-51"]

  - id: tuner-needs-whole-groups
    summary: Most Tune functions return CLBlastUnknownError unless the sizes are multiples of 8, or for GEMV of 64.
    severity: minor
    workaround: Round the sizes up to a multiple of 64.
    example: tuning.cxx.tunexgemmdirect.small
    cause: >-
      The reference run launches one work-item for each element, in work-groups of a fixed size, and
      does not round up. The driver refuses that, TimeKernel drops the status, and TunerAPI throws a
      plain runtime_error.
    binding: cxx
    tests: [tuning.cxx.tunexgemv.small, tuning.cxx.tunexger.small, tuning.cxx.tunexgemmdirect.small,
            tuning.cxx.tunecopy.small, tuning.cxx.tunepad.small, tuning.cxx.tune*transpose.small]
    failure: status
    subjects: "-2040"

  - id: tuner-throws
    summary: TuneXaxpy and TuneXgemm throw a C++ exception for a size that they cannot take, and return no status.
    severity: minor
    workaround: Give TuneXaxpy a multiple of 131072, and TuneXgemm multiples of 128.
    example: tuning.cxx.tunexaxpy.small
    cause: TunerAPI calls TestValidArguments before its try block.
    binding: cxx
    tests: [tuning.cxx.tunexaxpy.small, tuning.cxx.tunexgemm.small]
    failure: exception
    subjects: thrown

  - id: tuner-overruns-small-buffers
    summary: At sizes below a set's tile, the Tune functions of the fast kernels write past their buffers.
    severity: edge
    workaround: Give TuneXaxpy a multiple of 131072, and the others multiples of 1024.
    example: tuning.cxx.tunexaxpy.small
    cause: >-
      RunKernelTimed raises the number of work-items to one whole work-group, and these kernels check
      no bounds.
    binding: cxx
    tests: [tuning.cxx.tunexaxpy.small, tuning.cxx.tunexgemv.small, tuning.cxx.tunecopy.small,
            tuning.cxx.tunetranspose.small]
    failure: overwrite
    subjects: scratch
    shows: partly
