/* The libraries that the suite knows something about. A BLAS needs no row to be tested. */
#pragma once

#include "support.h"

/* How a worker gets a text out of a host library. Its symbols may have the library's affixes. */
typedef struct {
    enum {
        ASK_NOTHING,
        ASK_FUNCTION,    /* const char *symbol(void) */
        ASK_INTO_BUFFER, /* void symbol(char *, int) */
        ASK_BY_NUMBER,   /* const char *symbol(int), of what int number(void) returns */
        ASK_FILES,       /* the real names of the files in the process, one on each line */
    } how;
    const char *symbol, *number;
    const char *pattern; /* whose group is the answer; NULL takes it all */
} library_query;

/* The kernels for one kind of processor. A list ends in a row without a name. */
typedef struct {
    const char *name;
    const char *needs;    /* features of the processor, with spaces, as Linux names them */
    const char *reported; /* another name by which the library may answer */
} kernel_set;

/* Members after `defects` may be 0. */
typedef struct {
    const char *key;     /* in lists of defects, and in reports */
    const char *title;   /* in sentences */
    const char *defects; /* its list, among the installed files; or NULL */
    const char *files;   /* globs with spaces, by which it is found in a folder */
    /* It is recognised by a symbol, or for lack of one by the real name of its file. */
    const char *symbol, *real_name;
    library_query version, current_set;
    const kernel_set *sets;
    const char *set_variable;
    /* The last of the sets that `current_set` numbers, if the variable takes those numbers. */
    const char *last_numbered;
    const char *threads_variable, *threads_setter; /* the latter is void symbol(int) */
    /* NAME=VALUE, with which its idle threads sleep at once and leave the cores to other workers.
     */
    const char *yielding;
    /* Its threads spin while they wait for each other, and take a hundred times as long if they
       share a core. So a run has fewer workers, and no call more threads than there are cores. */
    bool spins;
} library_row;

/* CLBlast, the host libraries, and last the row of any other BLAS. It ends without a key. */
extern const library_row library_rows[];

#define LIBRARY_CLBLAST (&library_rows[0])

#define FOR_EACH_LIBRARY(row) for (const library_row *row = library_rows; row->key; row++)

static inline bool library_is_on_host(const library_row *self) {
    return self != LIBRARY_CLBLAST;
}

/* For a key that no row has, that of any other BLAS. */
const library_row *library_row_named(const char *key);

/* The list of the defects in the bindings of host libraries, which each of those gets too. */
#define HOST_BINDING_DEFECTS "defects/bindings.yaml"

/* What a host worker loads when a binding for host libraries is named, and no library. */
#define SYSTEM_BLAS "libblas.so.3"
