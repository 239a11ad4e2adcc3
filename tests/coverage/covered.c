#include "support.h"

#include "covered.h"

#include <string.h>

enum { SHORTEST_TEXT = 500 };

const char *stand_in_tree(const char *name, const char *without) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(CLBLAST_LIBRARY, &bytes, &size, NULL));
    const char *root = harness_scratch(name);
    assert_int_equal(g_mkdir_with_parents(phrase("%s/src/kernels/stand-in", root), 0700), 0);
    unsigned count = 0;
    for (const char *text = bytes; text < bytes + size; text += strlen(text) + 1)
        if (*text == '\n' && strlen(text) > SHORTEST_TEXT && !(without && strstr(text, without)))
            harness_write(phrase("%s/src/kernels/stand-in/%02u.opencl", name, count++),
                          phrase("// A stand-in.\nR\"(%s)\"\n", text));
    assert_true(count > 10);
    return root;
}

finished *covered_run(const char *const *environment, const char *tree, const char *cases,
                      const char *options) {
    require_pocl();
    const char *whole = ONCE((char *)stand_in_tree("whole", NULL));
    if (cases)
        harness_write("cases.txt", cases);
    return harness_shell(environment,
                         phrase("\"$0\" run --binding direct --jobs 1 --junit report.xml "
                                "--coverage out.info --source '%s' %s %s %s",
                                text_or(tree, whole), cases ? "--cases cases.txt" : "",
                                strstr(options, "--device") ? "" : "--device pocl", options));
}

const char *tracefile(void) {
    return harness_read(harness_scratch("out.info"));
}
