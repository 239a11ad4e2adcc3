/* What ran of each kernel file, in the units of a tracefile. */
#pragma once

#include "kernel_tree.h"
#include "unreachable.h"

/* A function, a line or a branch. A line is all the statements that begin on it. */
typedef struct {
    const site *first;
    bool ran;                  /* for a line, any of its statements */
    const unreachable *listed; /* for a line, all of them; else NULL */
} counted;

/* What has run is counted whatever the list says. */
static inline bool counted_is_left_out(const counted *self) {
    return self->listed && !self->ran;
}

enum { UNIT_COUNT = SITE_BRANCH + 1 };

typedef struct {
    const kernel_file *file;
    GArray *of[UNIT_COUNT]; /* counted, by site_kind */
} file_tally;

/* An array of file_tally. `marks` says whether each was set. */
GArray *tally_new(const kernel_tree *tree, const bool *marks, const GPtrArray *unreachables);

/* `counted` includes those that ran. */
typedef struct {
    unsigned ran, counted, left_out;
} tally_sum;

void tally_add(tally_sum *sum, const GArray *items);

/* The tally as an lcov tracefile. */
char *tally_tracefile(const GArray *tally);

/* How every tracefile of ours begins. With no more than that, it says that nothing was counted. */
#define TRACEFILE_HEAD "TN:clblast_conform\n"

/* One sentence; and an array of lines that name what never ran and what is left out. */
char *tally_summary(const GArray *tally);
GPtrArray *tally_details(const GArray *tally, const GPtrArray *unreachables);

/* Sentences, each on an entry of the list that names something which ran. */
GPtrArray *tally_contradictions(const GArray *tally, const GPtrArray *unreachables);
