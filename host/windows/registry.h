/* Where OpenCL drivers register themselves on Windows. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The strings are interned. */
typedef struct {
    const char *library, *key;
    bool disabled;    /* its value is not the number 0 */
    bool for_32_bits; /* only 32-bit programs read that key */
} registered_driver;

/* An array of registered_driver. */
GArray *registry_drivers(void);
