/* A user's own cases: a file with the text of one on each line. */
#pragma once

#include "blas_case.h"

/* How a file begins that this program recorded. */
#define CASE_FILE_MARK "# The distinct calls of "

enum { CASE_FILE_MOST_CASES = 10000 };

typedef struct {
    blas_case call;
    unsigned line;
} given_case;

/* An array of given_case, in the file's order and without repeats. It is never empty. An error
   names the line. */
GArray *case_file_read(const char *path, GError **error);
