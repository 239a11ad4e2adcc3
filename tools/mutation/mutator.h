/* mutator.so is preloaded into a process that uses CLBlast, and is steered by these variables. */
#pragma once

/* Wherever a program's source has the first text, it gets the second. */
#define MUTATOR_ORIGINAL "CONFORM_MUTATION_ORIGINAL"
#define MUTATOR_MUTATED "CONFORM_MUTATION_MUTATED"

/* A folder. Each source is saved there as HASH.cl, and no kernel is compiled or run: each launch
   only adds the line "HASH KERNEL" to the file `launches`. */
#define MUTATOR_SURVEY "CONFORM_MUTATION_SURVEY"
