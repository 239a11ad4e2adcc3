#pragma once

/* The program that --python means: a virtual environment's, or one by its path or name. NULL if
   there is none. */
char *python_interpreter_at(const char *given);
