/* The folder through which --coverage gives its processes the kernels with probes, and learns what
   ran. A probe is an expression in a kernel that sets a mark in a mapped file. Each process has its
   own file, at the same address, so a program has the same text in all of them. */
#pragma once

#include "support.h"

#include <stdint.h>

/* Not a character type, so the compiler knows that a probe changes no operand. */
typedef uint16_t probe_mark;

/* PROBE_MACRO(N) sets mark N. The first mark is for the trial of a device, and in no kernel. */
#define PROBE_MACRO "CONFORM_PROBE"
enum { PROBE_OF_TRIAL, PROBE_FIRST };

/* The line that defines that macro; interned. */
const char *probe_definition(void);

/* One kernel file: its name, the text that it adds to a program, and that text with probes. */
typedef struct {
    const char *name, *plain, *probed;
} probed_text;

/* What a process has to say beside its marks. */
typedef enum {
    PROBE_NOTE_UNCOUNTED, /* the checksum of a program that CLBlast's own preprocessor rewrote */
    PROBE_NOTE_PROBLEM,   /* a sentence on why the marks are not to be trusted */
} probe_note;

/* For the supervisor. `texts` is an array of probed_text. */
bool probe_folder_create(const char *folder, const GArray *texts, size_t marks, GError **error);

/* Whether any process has set each of the marks. */
bool *probe_folder_marks(const char *folder, size_t marks, GError **error);

/* The distinct notes of a kind, sorted. */
GPtrArray *probe_folder_notes(const char *folder, probe_note kind);

/* For a process that runs kernels. It lasts as long as the process. */
typedef struct {
    const char *path;
    GArray *texts; /* probed_text */
    volatile probe_mark *marks;
} probe_folder;

probe_folder *probe_folder_join(const char *folder, GError **error);

void probe_folder_note(const char *folder, probe_note kind, const char *text);
