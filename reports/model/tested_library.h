/* The library that a suite is about. */
#pragma once

#include "libraries.h"
#include "report.h"

/* The key of a host library's row. A suite of CLBlast has none. */
#define PROPERTY_LIBRARY_KIND "library_kind"
/* Of a host library: the kernel set that it was seen to use, the processor, and how its names and
   integers differ from the usual ones. */
#define PROPERTY_KERNEL_SET "kernel_set"
#define PROPERTY_KERNEL_VARIABLE "kernel_variable" /* NAME=VALUE, if that chose it */
#define PROPERTY_PROCESSOR "processor"
#define PROPERTY_INTERFACE "interface"

typedef struct {
    const library_row *kind;
    const char *file, *version, *digest; /* any may be NULL */
} tested_library;

tested_library suite_library(const suite_result *suite);

/* The name of the property that has the library's file if `what` is NULL, or else its "version" or
   its "digest". */
const char *library_property(const library_row *kind, const char *what);

/* What --as-device names for the library of this report: a "device" or a "kernel set". */
const char *report_device_word(const report *self);
