/* What a worker has loaded. There is one in the process. */
#pragma once

#include "c_header.h"
#include "jni/jni_binding.h"
#include "place.h"

/* Takes the set-up that suite/supervisor/worker_process.c passes. */
void worker_configure(json_t *setup);

/* A member of the set-up, or NULL. */
const char *worker_setting(const char *name);
uint32_t worker_seed(void);

/* Starts OpenCL, loads the library and, for "jni", the JVM; each only once. */
const binding *worker_binding(const char *name, GError **error);

/* After worker_binding: the JNI binding or NULL, and the device under test. */
const jni_binding *worker_jni(void);
cl_device_id worker_device(void);

/* The context and queue that cases share; NULL with a finding if they cannot be made. */
const place *worker_place(outcome *result);

/* From now on that place reuses its buffers. Scenarios count OpenCL's objects, so only cases ask.
 */
void worker_keep_spares(void);

/* The clblast_c.h that belongs to the library, or NULL if none lies beside it. */
const char *worker_header_path(void);
const c_header *worker_header(void);

/* "-30 (CLBlastInvalidValue)"; interned. */
const char *worker_status_text(int status);

/* Tells the supervisor that work goes on, which restarts the clock of its time-out. */
void worker_heartbeat(void);

void worker_send(const json_t *message);
void worker_shut_down(void);
