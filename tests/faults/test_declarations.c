/* The constants and api groups, on copies of the real header, library and classes with one edit. */
#include "class_path.h"
#include "folder.h"
#include "text_file.h"

#include "trial.h"

#include <string.h>

typedef enum { HEADER, LIBRARY, CLASS, JNI_LIBRARY } part;

typedef struct {
    const char *name;
    part edited;
    const char *class_name;
    /* In a header, a regular expression and its replacement. In a binary file, two texts of one
       length, which are exchanged. */
    const char *old, *new;
    size_t length;
    const char *test, *words;
} edit;

#define BYTES(old, new) old, new, sizeof(old) - 1
/* How a class file holds an int, and a name of 12 characters. */
#define JAVA_INT(bytes) "\x03" bytes
#define JAVA_NAME(text) "\x01\x00\x0c" text

static const edit edits[] = {
    {"enum value in the header", HEADER, NULL, "(CLBlastTransposeConjugate\\s*=\\s*)113",
     "\\g<1>114", 0, "constants.direct.transpose.cblas", "CLBlastTransposeConjugate is 114 in"},
    {"renumbered status", HEADER, NULL, "(CLBlastInvalidLeadDimA\\s*=\\s*)-1016", "\\g<1>-1023", 0,
     "constants.direct.status.numbering", "but clblasInvalidLeadDimA is -1016"},
    {"two statuses with one number", HEADER, NULL, "(CLBlastDatabaseError\\s*=\\s*)-2041",
     "\\g<1>-2040", 0, "constants.direct.status.numbering", "has the same number as"},
    {"new function", HEADER, NULL, "CLBlastStatusCode PUBLIC_API CLBlastClearCache",
     "CLBlastStatusCode PUBLIC_API CLBlastSaxpby(const size_t n);\n\\0", 0,
     "api.direct.library.coverage", "CLBlastSaxpby, which clblast-conform does not test"},
    {"changed type", HEADER, NULL, "(CLBlastSswap\\(const )size_t", "\\1int", 0,
     "api.direct.library.signatures", "CLBlastSswap has another signature"},
    {"exchanged parameters", HEADER, NULL, "(CLBlastSger\\([^;]*?size_t )m(, const size_t )n",
     "\\1n\\2m", 0, "api.direct.library.signatures", "CLBlastSger has another signature"},
    {"missing export", LIBRARY, NULL, BYTES("\0CLBlastSswap\0", "\0xLBlastSswap\0"),
     "api.direct.library.exports", "the library does not export CLBlastSswap"},
    {"missing export that Java needs", LIBRARY, NULL, BYTES("\0CLBlastSswap\0", "\0xLBlastSswap\0"),
     "api.jni.library.imports", "the JNI library imports CLBlastSswap, which this CLBlast lacks"},
    {"new export", LIBRARY, NULL, BYTES("\0CLBlastSswap\0", "\0CLBlastQswap\0"),
     "api.direct.library.coverage", "CLBlastQswap, which clblast-conform does not test"},
    {"enum value in Java", CLASS, "CLBlastTranspose",
     BYTES(JAVA_INT("\0\0\0\x71"), JAVA_INT("\0\0\0\x72")), "constants.jni.transpose.cblas",
     "CLBlastTransposeConjugate is 114 in JOCLBlast, but CblasConjTrans is 113"},
    {"enum values exchanged in Java", CLASS, "CLBlastLayout",
     BYTES(JAVA_INT("\0\0\0\x65"), JAVA_INT("\0\0\0\x66")), "numeric.jni.sger.options",
     "So the fault lies in JOCLBlast."},
    {"precision renumbered in Java", CLASS, "CLBlastPrecision",
     BYTES(JAVA_INT("\0\0\x0c\xa0"), JAVA_INT("\0\0\x0c\xa1")), "constants.jni.precision.header",
     "CLBlastPrecisionComplexSingle is 3233 in JOCLBlast"},
    {"status renumbered in Java", CLASS, "CLBlastStatusCode",
     BYTES(JAVA_INT("\xff\xff\xfc\x08"), JAVA_INT("\xff\xff\xfc\x01")),
     "constants.jni.status.names", "CLBlastInvalidLeadDimA is -1023 in JOCLBlast"},
    {"missing Java method", CLASS, "CLBlast",
     BYTES(JAVA_NAME("CLBlastSswap"), JAVA_NAME("xLBlastSswap")), "api.jni.library.signatures",
     "CLBlastSswap has no Java method"},
    {"changed Java signature", CLASS, "CLBlast",
     BYTES(JAVA_NAME("CLBlastSswap"), JAVA_NAME("CLBlastSscal")), "api.jni.library.signatures",
     "the Java method CLBlastSswap has another signature"},
    {"another exception for null", JNI_LIBRARY, NULL,
     BYTES("lang/NullPointerException\0", "lang/NoSuchFieldException\0"),
     "arguments.jni.saxpy.null_references", "not java.lang.NullPointerException"},
    {"unbound native method", JNI_LIBRARY, NULL,
     BYTES("_CLBlastSswapNative\0", "_xLBlastSswapNative\0"), "api.jni.library.exports",
     "does not implement the native method CLBlastSswapNative"},
};

static GString *read_file(const char *path) {
    size_t length = 0;
    g_autofree char *data = text_file_read(path, G_MAXINT, &length, NULL);
    assert_non_null(data);
    return g_string_new_len(data, (gssize)length);
}

/* The first match in any of the jars, whose name it leaves in `name`. */
static GString *read_from_jars(const char *pattern, const char **name) {
    g_auto(GStrv) jars = folder_list(CONFORM_HOME "/jars", NULL);
    for (char **jar = jars; *jar; jar++) {
        g_autoptr(class_path) files = class_path_new();
        const resource *found =
            class_path_add(files, *jar, NULL) ? class_path_match(files, pattern) : NULL;
        *name = found ? g_intern_string(found->name) : NULL;
        g_autoptr(GBytes) bytes = found ? resource_read(found, NULL) : NULL;
        if (bytes)
            return g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    }
    fail_msg("no jar holds %s", pattern);
    return g_string_new(NULL);
}

static void exchange(GString *file, const edit *row) {
    unsigned count = 0;
    for (char *at = file->str; at + row->length <= file->str + file->len; at++) {
        bool is_old = *at == *row->old && memcmp(at, row->old, row->length) == 0;
        if (is_old || (*at == *row->new &&memcmp(at, row->new, row->length) == 0))
            memcpy(at, is_old ? row->new : row->old, row->length);
        count += is_old;
    }
    assert_true(count > 0);
}

static void substitute(GString *file, const edit *row) {
    g_autoptr(GRegex) regex = g_regex_new(row->old, 0, 0, NULL);
    g_autofree char *text = g_regex_replace(regex, file->str, -1, 0, row->new, 0, NULL);
    assert_false(g_str_equal(text, file->str));
    g_string_assign(file, text);
}

static void write_copy(const char *folder, const char *name, const GString *file) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    assert_true(text_file_write(path, file->str, file->len, NULL));
}

/* An install prefix of CLBlast, which also leads the class path. With no row, nothing is edited. */
static const char *make_copies(const edit *row) {
    const char *folder = harness_scratch(row ? row->name : "unedited");
    g_autoptr(GString) header = read_file(REAL_HEADER), library = read_file(REAL_LIBRARY);
    if (row && row->edited == HEADER)
        substitute(header, row);
    if (row && row->edited == LIBRARY)
        exchange(library, row);
    g_autofree char *name = g_strconcat("lib", strrchr(REAL_LIBRARY, '/'), NULL);
    write_copy(folder, "include/clblast_c.h", header);
    write_copy(folder, name, library);
    if (row && row->edited >= CLASS) {
        const char *inside = NULL;
        g_autofree char *pattern = row->edited == CLASS
                                       ? g_strdup_printf("org/jocl/blast/%s.class", row->class_name)
                                       : g_strdup("lib/libJOCLBlast*-linux-*.so");
        g_autoptr(GString) file = read_from_jars(pattern, &inside);
        exchange(file, row);
        write_copy(folder, inside, file);
    }
    return folder;
}

static finished *run_on_copies(const edit *row, const char *tests, bool in_java) {
    if (in_java)
        require_java();
    const char *folder = make_copies(row);
    g_autofree char *classpath = g_strconcat(folder, ":" CONFORM_HOME "/jars/*", NULL);
    return trial_run(
        (trial){NULL, tests, folder,
                in_java ? WORDS("--classpath", classpath) : WORDS("--binding", "direct"),
                .standard = true});
}

static void is_caught(void **state) {
    const edit *row = *state;
    g_autoptr(finished) run = run_on_copies(row, row->test, strstr(row->test, ".jni."));
    assert_all_red(run, "failure", row->words);
}

static void unedited_copies_are_green(void **state) {
    const char *binding = *state;
    g_autoptr(GString) tests = g_string_new(NULL);
    for (const edit *row = edits; row < edits + G_N_ELEMENTS(edits); row++)
        if (strstr(row->test, binding))
            g_string_append_printf(tests, "%s,", row->test);
    g_autoptr(finished) run = run_on_copies(NULL, tests->str, g_str_equal(binding, ".jni."));
    assert_all_green(run);
}

int main(void) {
    struct CMUnitTest tests[2 + G_N_ELEMENTS(edits)] = {
        cmocka_unit_test_prestate(unedited_copies_are_green, ".direct."),
        cmocka_unit_test_prestate(unedited_copies_are_green, ".jni.")};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        tests[2 + i] =
            (struct CMUnitTest){edits[i].name, is_caught, .initial_state = (void *)&edits[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
