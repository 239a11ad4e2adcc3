/* What the library under test prints. Only its own writes arrive here, and never a driver's.

   A library prints some things only while it prepares a program, which it does once in a process.
   Such text counts for each call that launches a kernel of that program, so that it does not depend
   on which calls came before. */
#pragma once

#include <CL/cl.h>
#include <glib.h>
#include <stdbool.h>

typedef enum { STREAM_OUTPUT, STREAM_ERROR, STREAM_COUNT } standard_stream;

void printing_add(standard_stream stream, const char *bytes, size_t length);

/* For the interposer. */
void printing_note_program(cl_program made);
void printing_note_launch(cl_program used);

/* After each call of the library. What it printed on a stream with a bit in `explaining` says why
   the call was refused, and is dropped. */
void printing_end_call(unsigned explaining);

/* The beginning of what the calls have printed there since it was last taken; NULL if nothing. */
char *printing_take(standard_stream stream);

/* Whether the present call has printed since it last made a program. */
bool printing_has_begun(void);
