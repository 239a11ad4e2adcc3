/* POSIX's fnmatch, which Windows lacks, as far as names.c needs it: it always ignores case, a
   backslash is an ordinary character, and a set holds characters and ranges but no classes. */
#pragma once

enum { FNM_CASEFOLD = 1, FNM_NOESCAPE = 2 };

int fnmatch(const char *pattern, const char *name, int flags);
