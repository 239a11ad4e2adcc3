#include "programs.h"

#include <unistd.h>

#define JARS CONFORM_HOME "/jars/*"

#define PYTHON CONFORM_HOME "/python/bin/python"

static const char *const words[] = {"c", "java", "cxx", "python", "netlib"};

const char *programs_emit(language which, const char *text) {
    g_autoptr(finished) run = harness_conform(NULL, WORDS("replay", text, "--emit", words[which]));
    assert_status(run, 0);
    return g_intern_string(run->out);
}

static char *name_for(language which, const char *text) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_strdup_printf("%s_%.12s", words[which], digest);
}

static void build_one(language which, const char *text) {
    g_autofree char *name = name_for(which, text);
    g_autofree char *file = g_strconcat(name, which == IN_CXX ? ".cpp" : ".c", NULL);
    harness_write(which == IN_PYTHON ? name : file, programs_emit(which, text));
    if (which == IN_PYTHON)
        return;
    /* OpenBLAS declares cblas_xerbla with other types than CBLAS does. */
    if (which == IN_NETLIB)
        harness_write("include/clblast_netlib_c.h",
                      "#define cblas_xerbla other\n#include <cblas.h>\n#undef cblas_xerbla\n");
    g_autoptr(finished) run = harness_run(
        NULL, WORDS(which == IN_CXX ? CXX_COMPILER : C_COMPILER,
                    which == IN_CXX ? "-std=c++11" : "-std=c99", "-pedantic", "-Wall", "-Wextra",
                    "-Werror", "-isystem", "include", "-I", CLBLAST_INCLUDE, "-I", OPENCL_INCLUDE,
                    file, which == IN_NETLIB ? "-lopenblas" : CLBLAST_LIBRARY, OPENCL_LIBRARY,
                    "-lm", "-o", name));
    assert_status(run, 0);
}

/* Each program gets a package of its own, so that one javac compiles them all. */
static void build_java(const char *const *cases) {
    g_autoptr(GString) files = g_string_new(NULL);
    for (; *cases; cases++) {
        g_autofree char *name = name_for(IN_JAVA, *cases),
                        *file = g_strconcat(name, "/Reproducer.java", NULL);
        g_autofree char *code =
            g_strdup_printf("package %s;%s", name, programs_emit(IN_JAVA, *cases));
        harness_write(file, code);
        g_string_append_printf(files, "%s\n", file);
    }
    harness_write("sources", files->str);
    g_autoptr(finished) run =
        harness_run(NULL, WORDS(CONFORM_JAVA_HOME "/bin/javac", "--release", "8",
                                "-Xlint:all,-options", "-Werror", "-cp", JARS, "@sources"));
    assert_status(run, 0);
}

void programs_build(language which, const char *const *cases) {
    if ((which == IN_JAVA && !harness_has_java()) || (which == IN_CXX && !*CXX_COMPILER) ||
        (which == IN_PYTHON && !g_file_test(PYTHON, G_FILE_TEST_EXISTS))) {
        print_message("this build has no %s\n", words[which]);
        skip();
    }
    if (which == IN_JAVA)
        build_java(cases);
    for (; which != IN_JAVA && *cases; cases++)
        build_one(which, *cases);
}

/* PoCL's usual cache already has the kernels that the quick tier built. */
static char *kernel_cache(void) {
    if (g_getenv("POCL_CACHE_DIR"))
        return g_strconcat("POCL_CACHE_DIR=", g_getenv("POCL_CACHE_DIR"), NULL);
    return access(g_get_user_cache_dir(), W_OK) == 0
               ? g_strdup("POCL_CACHE_DIR")
               : g_strconcat("POCL_CACHE_DIR=", harness_scratch("kernels"), NULL);
}

finished *programs_run(language which, const char *text, const char *fault, const char *variable,
                       const char *device) {
    g_autofree char *name = name_for(which, text), *class = g_strconcat(name, ".Reproducer", NULL);
    g_autofree char *cache = kernel_cache(), *planted = g_strconcat("PLANTED_FAULT=", fault, NULL),
                    *temporary = g_strconcat("-Djava.io.tmpdir=", harness_scratch(""), NULL);
    const char *const *environment =
        WORDS("POCL_WORK_GROUP_SPECIALIZATION=0", "POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable", cache,
              planted, fault ? "LD_PRELOAD=" FAULTY_LIBRARY : "LD_PRELOAD", variable);
    if (which == IN_PYTHON)
        return harness_run(environment, WORDS(PYTHON, name, device));
    if (which != IN_JAVA)
        return harness_run(environment, WORDS(harness_scratch(name), device));
    return harness_run(environment,
                       WORDS(CONFORM_JAVA_HOME "/bin/java", "-XX:TieredStopAtLevel=1",
                             "-XX:+UseSerialGC", temporary, "-cp", ".:" JARS, class, device));
}
