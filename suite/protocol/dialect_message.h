/* A host library's dialect, as members of a message between processes. */
#pragma once

#include "blas_api.h"
#include "channel.h"

void dialect_into_message(const blas_dialect *self, json_t *message);

/* Its strings are interned. Without a "suffix" it has none either. */
blas_dialect dialect_of_message(const json_t *message, bool fortran);
