#include "runs.h"

void require_cxx(void) {
    if (!*ALL_APIS) {
        print_message("this build has no C++ compiler\n");
        skip();
    }
}

void require_python(void) {
    if (!g_file_test(INTERPRETER, G_FILE_TEST_EXISTS) ||
        !g_file_test(CONFORM_HOME "/python_worker.so", G_FILE_TEST_EXISTS)) {
        print_message("pyclblast is not set up\n");
        skip();
    }
}

finished *run_all_apis(const char *fault, const char *bindings, const char *tests) {
    require_cxx();
    return trial_run((trial){.fault = fault,
                             .tests = tests,
                             .library = ALL_APIS,
                             .standard = true,
                             .options = WORDS("--binding", bindings, "--no-known-defects")});
}
