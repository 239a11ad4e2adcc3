/* What a device reaches with kernels that do nothing else, as a yardstick for CLBlast's. Each is
   measured once in a process, and is 0 if that fails. */
#pragma once

#include "queue.h"

/* Bytes a second, read and written, in a copy that is too large for the caches. */
double ceiling_bytes(const device_queue *where);

/* Real operations a second, in chains of multiply-adds that touch no memory. */
double ceiling_flops(const device_queue *where, const precision *type);
