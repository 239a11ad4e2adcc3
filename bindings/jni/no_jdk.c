#include "caller.h"

static bool refuse(G_GNUC_UNUSED const json_t *setup, GError **error) {
    return fail(error, "clblast-conform was built without a JDK");
}

const binding_caller jni_caller = {.open = refuse};
