#include "class_path.h"
#include "text_file.h"

#include "java_blas.h"

#include <string.h>

void require_jars(void) {
    if (!*CONFORM_JAVA_HOME || !g_file_test(BLAS_JAR, G_FILE_TEST_EXISTS))
        skip();
}

const char *patched_classpath(const char *file, const char *one, const char *other) {
    g_autoptr(class_path) jar = class_path_new();
    assert_true(class_path_add(jar, BLAS_JAR, NULL));
    const resource *original = class_path_match(jar, file);
    assert_non_null(original);
    size_t size = 0, length = strlen(one), changes = 0;
    assert_int_equal(strlen(other), length);
    g_autofree char *bytes = g_bytes_unref_to_data(resource_read(original, NULL), &size);
    for (size_t i = 0; i + length <= size; i++) {
        char *at = bytes + i;
        const char *replacement = memcmp(at, one, length) == 0     ? other
                                  : memcmp(at, other, length) == 0 ? one
                                                                   : NULL;
        if (replacement)
            memcpy(at, replacement, length);
        changes += replacement != NULL;
    }
    assert_true(changes > 0);
    static unsigned patches;
    const char *folder = harness_scratch(phrase("patch %u", ++patches));
    assert_true(text_file_write(phrase("%s/%s", folder, original->name), bytes, size, NULL));
    return phrase("%s:" BLAS_JAR ":" F2J_JAR, folder);
}

/* The JVM's first compiler alone has javac done in half the time. */
finished *run_program(const char *const *environment, const char *program) {
    harness_write("Reproducer.java", program);
    const char *command = interned(text_capture(program, "\n \\* Run: (.*)\n", "\\1"));
    assert_non_null(command);
    return harness_shell(environment,
                         phrase("export PATH='" CONFORM_JAVA_HOME "/bin':$PATH "
                                "JDK_JAVA_OPTIONS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'; %s",
                                command));
}
