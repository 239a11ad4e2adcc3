/* Does JOCLBlast fit this CLBlast, and does it load as an application would load it? */
#include "audit.h"

#include "../launch.h"
#include "advice.h"
#include "c_header.h"
#include "calls.h"
#include "workspace.h"

static void check_imports(examination *self) {
    const resource *source = java_jni_resource(java_of(self)->jars->files);
    FOR_EACH_IN (const packed_native, each, java_of(self)->jars->natives) {
        if (each->source != source || !each->file)
            continue;
        g_autoptr(GPtrArray) imports = names_keys(each->file->imports, "CLBlast");
        g_auto(probe_result) opened = probe_open(self->library, imports, self->timeout);
        g_autoptr(GPtrArray) missing = probe_missing(&opened);
        if (!opened.answer)
            stage_notice(self->stage, "clblast-does-not-load",
                         phrase("while loading %s again: %s", self->library, opened.problem),
                         "The library loads only some of the time.",
                         "Build or install CLBlast again on this machine.");
        else if (missing->len)
            audit_binding_newer(self->stage, each, self->library, missing);
        else
            stage_fact(self->stage, "CLBlast has the %u functions that JOCLBlast calls",
                       imports->len);
    }
}

/* The classes are named after the header's enums, and their constants after the enumerators. */
static void check_constants(examination *self) {
    static const char *const types[] = {"CLBlastLayout",   "CLBlastTranspose", "CLBlastTriangle",
                                        "CLBlastDiagonal", "CLBlastSide",      "CLBlastKernelMode"};
    g_autoptr(c_header) header = self->header ? c_header_read(self->header, NULL) : NULL;
    g_autoptr(GPtrArray) differing = g_ptr_array_new();
    unsigned compared = 0;
    for (size_t i = 0; header && i < G_N_ELEMENTS(types); i++) {
        const java_class *type =
            inventory_class(java_of(self)->jars, phrase("org/jocl/blast/%s", types[i]));
        const GPtrArray *names = g_hash_table_lookup(header->enums, types[i]);
        for (guint j = 0; type && names && j < names->len; j++) {
            void *in_java = NULL;
            int in_c = 0;
            if (!g_hash_table_lookup_extended(type->constants, names->pdata[j], NULL, &in_java) ||
                !c_header_constant(header, names->pdata[j], &in_c))
                continue;
            compared++;
            if (GPOINTER_TO_INT(in_java) != in_c)
                g_ptr_array_add(differing,
                                (char *)phrase("%s (%d in Java, %d in C)", (char *)names->pdata[j],
                                               GPOINTER_TO_INT(in_java), in_c));
        }
    }
    if (differing->len)
        stage_notice(
            self->stage, "constants-differ",
            phrase("JOCLBlast and %s disagree on %s", self->header, phrase_list(differing)),
            "CLBlast changed the numbers of its options, and the binding has those of "
            "another release. Calls succeed, with wrong results.",
            "Use the JOCLBlast release that was made for this CLBlast, and compile your "
            "classes again: javac copies constants into them.");
    else if (compared)
        stage_fact(self->stage, "%u constants have the same numbers in Java and in the header",
                   compared);
    else
        stage_fact(self->stage, "constants were not compared, for lack of a header");
}

bool stage_binding(examination *self) {
    /* The audit of the natives has compared them with the jar's own CLBlast. */
    if (g_strcmp0(self->options->clblast, JAVA_BUNDLED) != 0)
        check_imports(self);
    check_constants(self);
    return self->stage->faults->len == 0;
}

static bool check_release(examination *self) {
    const java_class *blast = inventory_class(java_of(self)->jars, JAVA_BLAST_CLASS);
    return !blast || blast->release <= java_of(self)->release ||
           stage_fault(self->stage, "jvm-too-old",
                       phrase("JOCLBlast was compiled for Java %u, and the JVM is Java %u",
                              blast->release, java_of(self)->release),
                       "A JVM refuses the classes of a later release.",
                       phrase("Use Java %u or later, with --java-home.", blast->release));
}

static bool check_opencl_name(examination *self) {
    const java_class *initializer = inventory_class(java_of(self)->jars, "org/jocl/LibInitializer");
    if (!initializer || names_have(initializer->strings, "libOpenCL.so.1"))
        return true;
    g_auto(probe_result) opened = probe_open(OPENCL_OF_OLD_JOCL, NULL, self->timeout);
    return opened.answer ||
           stage_fault(self->stage, "jocl-needs-development-link", opened.problem,
                       "This JOCL opens OpenCL only as libOpenCL.so, a link that comes with the "
                       "development package. Other programs open libOpenCL.so.1.",
                       "sudo apt install ocl-icd-opencl-dev\nOr use JOCL 2.0.6 or later.");
}

static bool can_be_tested(const target_options *options) {
    char *const *given = options->of_binding[BINDING_JNI];
    java_setup java = {0};
    /* An error is left for the target to report. */
    return !java_find(&java, given[JAVA_CLASSPATH], given[JAVA_HOME], NULL) || !java.missing;
}

static const char *problem_of_jvm(const examination *self, const void *where) {
    outcome *result = outcome_new();
    launch start = {.where = {.library = self->library, .device = where, .fast_compile = true},
                    .java_home = java_of(self)->home,
                    .given_classpath = java_of(self)->classpath,
                    .timeout = self->compile_timeout,
                    .result = result};
    if (launch_prepare(&start) &&
        (!java_is_build(java_of(self)->classpath) || launch_use_library_path(&start)))
        launch_run(&start, "start", NULL);
    return calls_judge(result).problem;
}

static void explain_jvm(examination *self, const device *where, const char *problem) {
    static const suspect suspects[] = {{"JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS", "The JVM reads it."},
                                       {0}};
    fault found = {"classes-do-not-load", problem,
                   "JOCLBlast fails in a plain JVM. The last error of the chain is the real one.",
                   "If you have changed the jars, compare with the released ones."};
    if (where && !problem_of_jvm(self, NULL))
        found = (fault){"routine-fails", phrase("in a plain JVM, on %s: %s", where->id, problem),
                        "Unknown. The direct call is right, but an application calls the CLBlast "
                        "inside the jar, if there is one.",
                        "`doctor --clblast " JAVA_BUNDLED "` examines that one.",
                        "Without a call, the classes load."};
    trial_of_variables(self, &(attempt){problem_of_jvm, where, suspects}, &found);
    stage_add_fault(self->stage, found);
}

bool stage_classes(examination *self) {
    if (!check_release(self) || !check_opencl_name(self))
        return false;
    if (!g_file_test(workspace_installed("loading-probe.jar"), G_FILE_TEST_EXISTS)) {
        self->stage->not_run = "clblast-conform was built without a JDK";
        return false;
    }
    /* With a platform lost beside CLBlast, the devices' numbers would mean others. */
    const device *where =
        self->working->len && !self->platform_lost ? self->working->pdata[0] : NULL;
    const char *problem = problem_of_jvm(self, where);
    if (problem)
        explain_jvm(self, where, problem);
    else
        stage_fact(self->stage, "a plain JVM loads them%s%s",
                   java_is_build(java_of(self)->classpath) ? ", given java.library.path" : "",
                   where ? phrase(", and SSWAP is right on %s", where->id) : "");
    return !problem;
}

bool stage_java_call(examination *self) {
    if (can_be_tested(self->options))
        return calls_check_binding(self, BINDING_JNI);
    self->stage->not_run = "the tests cannot use this JVM";
    return false;
}
