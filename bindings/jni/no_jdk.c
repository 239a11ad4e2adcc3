#include "jni_binding.h"

const jni_binding *jni_open(G_GNUC_UNUSED const jni_setup *setup, GError **error) {
    fail_with(error, "clblast-conform was built without a JDK");
    return NULL;
}
