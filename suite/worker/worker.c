#include "worker.h"

#include "direct/direct.h"
#include "library.h"
#include "source_binaries.h"

#include <string.h>

static json_t *settings;
static cl_device_id device;
static const jni_binding *jni;
static place shared;

void worker_configure(json_t *setup) {
    settings = setup;
    source_binaries_enabled = json_is_true(json_object_get(setup, "source_binaries"));
    convention_set_library((scalar_convention)channel_count(setup, "convention"));
}

const char *worker_setting(const char *name) {
    return channel_text(settings, name);
}

uint32_t worker_seed(void) {
    return (uint32_t)channel_count(settings, "seed");
}

static bool find_device(GError **error) {
    size_t platform = channel_count(settings, "platform"),
           position = channel_count(settings, "device");
    g_autoptr(GPtrArray) platforms = place_platforms();
    g_autoptr(GPtrArray) devices =
        platform < platforms->len ? place_devices(platforms->pdata[platform]) : NULL;
    if (!devices || position >= devices->len)
        return fail(error, "the OpenCL device %zu:%zu has gone", platform, position);
    device = devices->pdata[position];
    return true;
}

const binding *worker_binding(const char *name, GError **error) {
    /* Drivers come before CLBlast, as some need a newer libstdc++ than it would bring in. */
    if (!device && !find_device(error))
        return NULL;
    if (!library_path() && !library_load(worker_setting("library"), error))
        return NULL;
    if (strcmp(name, direct_binding.name) == 0)
        return &direct_binding;
    if (!jni) {
        jni_setup setup = {worker_setting("jvm_library"), worker_setting("classpath"),
                           worker_setting("jni_library"), worker_setting("home")};
        jni = jni_open(&setup, error);
    }
    return jni ? &jni->calls : NULL;
}

const jni_binding *worker_jni(void) {
    return jni;
}

cl_device_id worker_device(void) {
    return device;
}

const place *worker_place(outcome *result) {
    return shared.queue || place_open(&shared, device, NULL, 0, result) ? &shared : NULL;
}

void worker_keep_spares(void) {
    if (!shared.spares)
        shared.spares = g_ptr_array_new();
}

static void *find_header(G_GNUC_UNUSED void *unused) {
    g_autofree char *library = library_core_path();
    return c_header_beside(library);
}

const char *worker_header_path(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, find_header, NULL);
}

static void *read_header(G_GNUC_UNUSED void *unused) {
    return worker_header_path() ? c_header_read(worker_header_path(), NULL) : NULL;
}

const c_header *worker_header(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, read_header, NULL);
}

const char *worker_status_text(int status) {
    g_autofree char *text = g_strdup_printf("%d", status);
    const GPtrArray *names =
        worker_header() ? g_hash_table_lookup(worker_header()->enums, "CLBlastStatusCode") : NULL;
    for (guint i = 0; names && i < names->len; i++) {
        int value = 0;
        if (c_header_constant(worker_header(), names->pdata[i], &value) && value == status) {
            g_autofree char *named = g_strdup_printf("%d (%s)", status, (char *)names->pdata[i]);
            return g_intern_string(named);
        }
    }
    return g_intern_string(text);
}

void worker_send(const json_t *message) {
    static GMutex lock;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    channel_send(CHANNEL_DESCRIPTOR, message);
}

void worker_heartbeat(void) {
    g_autoptr(json_t) nothing = json_object();
    worker_send(nothing);
}

void worker_shut_down(void) {
    place_close(&shared);
    if (jni)
        jni->close();
}
