/* Lines for a terminal. Nothing that a driver wrote can steer it. */
#pragma once

#include <glib.h>
#include <stdio.h>

enum { LINE_WIDTH = 100 };

/* Appends text with each line indented. */
void text_indented(GString *out, int indent, const char *text);
void text_say(GString *out, int indent, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Breaks a paragraph at spaces. Its first line begins with `lead`, and the rest stand below its
   end. */
void text_paragraph(GString *out, const char *lead, const char *text);

unsigned text_lines(const GString *text);

/* The first three, printed at once. */
void console_indented(FILE *out, int indent, const char *text);
void console_say(FILE *out, int indent, const char *format, ...) G_GNUC_PRINTF(3, 4);
void console_paragraph(FILE *out, const char *lead, const char *text);
