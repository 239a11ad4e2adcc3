/* The OpenCL drivers that Khronos's ICD loader finds on Windows, and those that it passes over. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <wchar.h>

/* The strings are interned. */
typedef struct {
    const char *library;
    const char *source;  /* the variable, device, package or key that names it */
    const char *removal; /* how to be rid of that entry, as the end of a sentence */
    bool disabled;       /* its value is not the number 0 */
    bool for_32_bits;    /* only 32-bit programs read that key */
    bool awaits_restart; /* its device does, and the loader leaves it out until then */
} listed_driver;

/* An array of listed_driver, in which a library that can be used occurs once. */
GArray *driver_list(void);

/* It names further drivers. The loader ignores it in a process that runs as an administrator. */
#define DRIVER_LIST_VARIABLE "OCL_ICD_FILENAMES"
bool driver_list_ignores_variable(void);

/* For the sources. */
void driver_list_add(GArray *drivers, const wchar_t *library, listed_driver rest);
void driver_list_add_adapters(GArray *drivers);
void driver_list_add_devices(GArray *drivers);

#define DRIVER_LIST_VALUE L"OpenCLDriverName"
enum { DRIVER_LIST_LONGEST = 4096 };
