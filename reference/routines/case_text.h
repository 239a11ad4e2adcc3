/* A case as one line of text, such as "saxpy n=4 alpha=2 x_inc=3". See docs/cases.md. */
#pragma once

#include "blas_case.h"

enum { CASE_MAX_TEXT = 4096 };

/* The one spelling of a case. It leaves out offsets, steps and the like that are at their least. */
char *case_format(const blas_case *self);

/* Reads what case_format writes, and what people make of it: any letter case, order and spacing. */
bool case_parse(const char *text, blas_case *self, GError **error);

/* Calls `visit` with the name and value of everything in the case, defaults included. */
typedef void case_visitor(const char *name, const char *value, bool is_default, void *context);
void case_visit(const blas_case *self, case_visitor *visit, void *context);

/* Appends the shortest digits that read back as the same number of that precision: 2, 0.5-3i. */
void case_append_number(GString *text, const precision *type, double complex value);

/* One kernel's part of blas_case.tuning. */
typedef struct {
    char *kernel;
    GPtrArray *names;
    GArray *values; /* size_t */
} case_override;

/* An array of case_override. */
GPtrArray *case_overrides(const blas_case *self);

/* The value of CLBLAST_BUILD_OPTIONS for a case's `define`; NULL for NULL. It ends in a space,
   since CLBlast appends its own options without one. */
char *case_build_options(const char *define);
