/* What the fuzzers share. */
#pragma once

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The path, always the same, of a file in memory that holds these bytes. */
const char *fuzz_input_file(const uint8_t *data, size_t size);

/* Aborts unless there is either a result or a message. */
void fuzz_expect_one(gboolean succeeded, const GError *error);
