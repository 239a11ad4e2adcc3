/* Lines for a terminal. Nothing that a driver wrote can steer it. */
#pragma once

#include "support.h"
#include <stdio.h>

enum { LINE_WIDTH = 100 };

/* Appends text with each line indented. */
void text_indented(GString *out, int indent, const char *text);
#define text_say(out, indent, ...) text_indented(out, indent, phrase(__VA_ARGS__))

/* Breaks a paragraph at spaces. Its first line begins with `lead`, and the rest stand below its
   end. */
void text_paragraph(GString *out, const char *lead, const char *text);

unsigned text_lines(const GString *text);

/* The first three, printed at once. */
void console_indented(FILE *out, int indent, const char *text);
#define console_say(out, indent, ...) console_indented(out, indent, phrase(__VA_ARGS__))
void console_paragraph(FILE *out, const char *lead, const char *text);
