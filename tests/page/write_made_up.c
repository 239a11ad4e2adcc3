/* For test_browser.py: writes the made-up reports into the current folder. */
#include "junit.h"
#include "made_up.h"

#include <stdlib.h>

enum { FEW_ASPECTS = 3, MANY_ASPECTS = 23 };

int main(void) {
    const struct {
        const char *path;
        report *made;
    } files[] = {{"baseline.xml", made_up_baseline(FEW_ASPECTS)},
                 {"run.xml", made_up_run(FEW_ASPECTS)},
                 {"large.xml", made_up_run(MANY_ASPECTS)},
                 {"bindings.xml", made_up_bindings()},
                 {"old.xml", made_up_update(false)},
                 {"new.xml", made_up_update(true)},
                 {"old-sweep.xml", made_up_sweep(false)},
                 {"sweep.xml", made_up_sweep(true)},
                 {"speed.xml", made_up_speed()},
                 {"markup.xml", made_up_markup()}};
    int status = EXIT_SUCCESS;
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *text = junit_text(files[i].made);
        if (!g_file_set_contents(files[i].path, text, -1, &error)) {
            g_printerr("%s\n", error->message);
            status = EXIT_FAILURE;
        }
        report_free(files[i].made);
    }
    return status;
}
