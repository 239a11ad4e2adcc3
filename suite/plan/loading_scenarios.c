#include "scenarios.h"

/* suite/loading implements these, in a JVM that is left to itself. */
const scenario loading_scenarios[] = {
    {GROUP_LOADING, "bundled", "jar", 1, JNI_ONLY, "sswap"},
    {GROUP_LOADING, "second_start", "jar", 0, JNI_ONLY, "sswap"},
    {GROUP_LOADING, "library_path", "jar", 0, JNI_ONLY, "sswap"},
    {GROUP_LOADING, "child_loader", "jar", 0, JNI_ONLY, "sswap"},
    {GROUP_LOADING, "two_loaders", "jar", 0, JNI_ONLY, "sswap"},
    {GROUP_LOADING, "clojure", "jar", 0, JNI_ONLY, "sswap"},
    {GROUP_LOADING, "fat_jar", "jar", 0, JNI_ONLY, "sswap"},
    {GROUP_LOADING, "stale_file", "jar", 0, JNI_ONLY, "sswap"},
    {GROUP_LOADING, "truncated_file", "jar", 0, JNI_ONLY, "sswap"},
    {GROUP_LOADING, "together", "jar", 0, JNI_ONLY, "sswap"},
    {0},
};
