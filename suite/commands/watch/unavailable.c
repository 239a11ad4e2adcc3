/* In place of this folder's other files, on a system whose loader has no auditors. */
#include "watch.h"

report *watch_program(G_GNUC_UNUSED const watch_request *request, G_GNUC_UNUSED char **record,
                      GError **error) {
    fail_with(
        error,
        "watch works only on Linux. A file that it recorded there runs here with `run --cases`");
    return NULL;
}
