#pragma once

// clang-format off
#define JNI_SCENARIOS(ROW) \
    ROW(check_constants_in_header, GROUP_CONSTANTS, "header", .subjects = "kernel_mode precision") \
    ROW(check_status_names, GROUP_CONSTANTS, "names", .subjects = "status", .quick_subjects = 1) \
    ROW(jni_check_exports, GROUP_API, "exports", .subjects = "library", .quick_subjects = 1) \
    ROW(jni_check_signatures, GROUP_API, "signatures", .subjects = "library", .quick_subjects = 1) \
    ROW(jni_check_imports, GROUP_API, "imports", .subjects = "library", .quick_subjects = 1) \
    ROW(jni_check_convention, GROUP_API, "calling_convention", .subjects = "library", .quick_subjects = 1) \
    ROW(jni_check_out_parameters, GROUP_API, "out_parameters", .subjects = "sgemmtempbuffersize", \
        .calls = "saxpy sgemmwithtempbuffer overrideparameters") \
    ROW(check_override_null_references, GROUP_ARGUMENTS, "null_references", .subjects = "overrideparameters") \
    ROW(check_override_short_lists, GROUP_ARGUMENTS, "short_arrays", .subjects = "overrideparameters")

/* loading.c runs these, in a JVM that is left to itself. */
#define IN_PLAIN_JVM .subjects = "jar", .calls = "sswap", .without_worker = true
#define LOADING_SCENARIOS(ROW) \
    ROW(bundled, GROUP_LOADING, "bundled", IN_PLAIN_JVM, .quick_subjects = 1) \
    ROW(second_start, GROUP_LOADING, "second_start", IN_PLAIN_JVM) \
    ROW(library_path, GROUP_LOADING, "library_path", IN_PLAIN_JVM) \
    ROW(child_loader, GROUP_LOADING, "child_loader", IN_PLAIN_JVM) \
    ROW(two_loaders, GROUP_LOADING, "two_loaders", IN_PLAIN_JVM) \
    ROW(clojure, GROUP_LOADING, "clojure", IN_PLAIN_JVM) \
    ROW(fat_jar, GROUP_LOADING, "fat_jar", IN_PLAIN_JVM) \
    ROW(stale_file, GROUP_LOADING, "stale_file", IN_PLAIN_JVM) \
    ROW(truncated_file, GROUP_LOADING, "truncated_file", IN_PLAIN_JVM) \
    ROW(together, GROUP_LOADING, "together", IN_PLAIN_JVM)
// clang-format on
