# The defects of JOCLBlast. The build appends them to fixtures/known-defects.yaml.
defects:
  - id: jni-complex-convention
    summary: >-
      The released jar's JNI library crashes in routines with a complex single scalar unless it
      calls the jar's own CLBlast.
    severity: edge
    workaround: >-
      Keep to the jar's own CLBlast, or build the JNI library with the compiler that built your
      CLBlast.
    example: api.jni.library.calling_convention
    cause: >-
      The jar's natives pass a cl_float2 on the stack, and CLBlast as built by GCC 12 takes it in a
      register. With the jar's own CLBlast, or a JNI library that you built, nothing shows.
    joclblast: {}
    tests: [api.jni.library.calling_convention, '*.jni.*.cases']
    failure: mismatch
    shows: partly

  - id: jni-status-missing
    summary: Some status codes have no Java constant and no name.
    severity: minor
    workaround: Look such a status up by its number in clblast_c.h.
    example: constants.jni.status.names
    cause: CLBlastStatusCode.java was not updated when CLBlast added them.
    joclblast: {}
    tests: constants.jni.status.names
    failure: mismatch
    subjects: [CLBlastInsufficientMemoryTemp, CLBlastInvalidVectorZ, CLBlastInvalidIncrementZ,
               CLBlastInsufficientMemoryZ]

  - id: jni-short-scalar
    summary: A complex scalar with too few elements throws, but the routine runs first and overwrites its output.
    severity: minor
    workaround: Pass each complex scalar as an array of two numbers.
    example: zgemv break=short:beta
    cause: The JNI library's initNative throws and then reports success.
    joclblast: {}
    routines: "*"
    when: break = short:alpha|short:beta|short:alphas|short:betas and precision = C|Z
    failure: [overwrite, exception]
    subjects: [a, ap, b, c, x, y, z, check-jni]
    prediction: outputs-written

  - id: jni-short-batch
    summary: Batched routines throw nothing for arrays shorter than the batch count, and use what lies past their ends.
    severity: minor
    workaround: Check the lengths of the arrays against the batch count before the call.
    example: saxpybatched batch_count=2 break=short:alphas
    cause: The JNI library copies each array at its own length and never compares that with the count.
    joclblast: {}
    routines: [axpybatched, gemmbatched]
    when: break = short:alphas|short:betas|short:*_offsets
    failure: [accepted, exception]
    subjects: [alphas, betas, "*_offsets"]

  - id: jni-short-parameters
    summary: CLBlastOverrideParameters crashes if its arrays are shorter than num_parameters.
    severity: minor
    workaround: Pass the length of the arrays as num_parameters.
    example: arguments.jni.overrideparameters.short_arrays
    cause: The JNI library copies each array at its own length and never compares that with the count.
    joclblast: {}
    tests: arguments.jni.overrideparameters.short_arrays
    failure: [crash, accepted]

  - id: jni-size-not-returned
    summary: The GemmTempBufferSize methods leave their result array unchanged.
    severity: edge
    workaround: Use the GEMM method without a temporary buffer; CLBlast then allocates its own.
    example: api.jni.sgemmtempbuffersize.out_parameters
    cause: The JNI library releases its copy of temp_buffer_size without writing it back.
    joclblast: {}
    tests: ["*.jni.?gemmwithtempbuffer.*", api.jni.sgemmtempbuffersize.out_parameters]
    failure: mismatch
    subjects: temp_buffer_size
    shows: partly

  - id: jni-local-references
    summary: CLBlastOverrideParameters holds more JNI local references than it may when given 16 names.
    severity: minor
    workaround: Ignore the warning of -Xcheck:jni; HotSpot makes room for the references.
    example: >-
      sgemm
      tuning=Xgemm:GEMMK=1,KREG=2,KWG=1,KWI=1,MDIMA=4,MDIMC=4,MWG=8,NDIMB=4,NDIMC=4,NWG=8,SA=0,SB=0,STRM=0,STRN=0,VWM=1,VWN=1
    cause: The JNI library deletes none of the references to the names.
    joclblast: {}
    tests: "*.jni.*"
    when: tuning = Xgemm:*
    failure: exception
    subjects: local references
    shows: partly

  - id: jni-call-leaks
    summary: Each call through JOCLBlast leaks 32 bytes of host memory.
    severity: minor
    workaround: Allow for 32 MB with each million calls; batched routines make fewer.
    example: cache.jni.saxpy.leaks
    cause: The JNI library allocates a pointer for the queue and never deletes it.
    joclblast: {}
    clblast: {fixed: 1.7.0}
    tests: cache.jni.*.leaks
    failure: leak
    subjects: 32 bytes

  - id: jni-call-leaks-twice
    summary: Each call through JOCLBlast leaks 64 bytes of host memory, half of them in CLBlast.
    severity: minor
    workaround: Allow for 64 MB with each million calls; batched routines make fewer.
    example: cache.jni.saxpy.leaks
    cause: The leaks of jni-call-leaks and queue-wrapper-leaks add up.
    joclblast: {}
    clblast: {since: 1.7.0}
    tests: cache.jni.*.leaks
    failure: leak
    subjects: 64 bytes

  # JOCL's loader, which JOCLBlast uses

  - id: loader-trusts-temporary-files
    summary: A stale or truncated native library in java.io.tmpdir is loaded, and ends the JVM.
    severity: minor
    workaround: Delete the JOCL and CLBlast libraries from java.io.tmpdir, or give the JVM a new one.
    example: loading.jni.jar.truncated_file
    cause: JOCL's LibUtils unpacks a library only if no file has its name, and never compares the two.
    joclblast: {}
    tests: [loading.jni.jar.stale_file, loading.jni.jar.truncated_file]
    failure: crash
    subjects: [stale-file, truncated-file]

  - id: loader-keeps-truncated-dll
    summary: A truncated DLL in java.io.tmpdir keeps JOCLBlast from loading.
    severity: minor
    workaround: Delete the JOCL and CLBlast libraries from java.io.tmpdir, or give the JVM a new one.
    example: loading.jni.jar.truncated_file
    cause: As for loader-trusts-temporary-files, but the system refuses the file, and JOCL does not unpack it again.
    joclblast: {}
    system: windows
    tests: loading.jni.jar.truncated_file
    failure: exception
    subjects: truncated-file

  - id: loader-races
    summary: JVMs that start together on an empty java.io.tmpdir can crash, or fail to load the natives.
    severity: minor
    workaround: Give each JVM a java.io.tmpdir of its own.
    example: loading.jni.jar.together
    cause: JOCL's LibUtils writes each library under its final name, so another process loads half a file.
    joclblast: {}
    tests: loading.jni.jar.together
    failure: [crash, exception]
    subjects: [together]
    shows: sometimes

  - id: loader-serves-one-class-loader
    summary: A second class loader in the same JVM cannot load JOCL or JOCLBlast.
    severity: minor
    workaround: Load JOCL and JOCLBlast once, in a class loader that the others share.
    example: loading.jni.jar.two_loaders
    cause: Both loaders get the same unpacked file, and a JVM gives a native library to one loader only.
    joclblast: {}
    tests: loading.jni.jar.two_loaders
    failure: exception
    subjects: [second-loader]
