/* The command line. One table drives the parser, --help and the man page. */
#pragma once

#include "target.h"

/* A bit for each set of options that a command takes. */
enum {
    TAKES_SELECTION = 1 << 0,
    TAKES_BINDING = 1 << 1,
    TAKES_TARGET = 1 << 2,
    TAKES_JUNIT = 1 << 3,
    TAKES_HTML = 1 << 4,
    TAKES_BASELINE = 1 << 5,
    TAKES_EMIT = 1 << 6,
    TAKES_DOCTOR = 1 << 7,
    TAKES_JSON = 1 << 8,
    TAKES_FAIL_ON = 1 << 9,
    TAKES_AS_DEVICE = 1 << 10,
    TAKES_DATABASE = 1 << 11,
    TAKES_BENCH = 1 << 12,
    TAKES_WATCH = 1 << 13,
    TAKES_VERBOSE = 1 << 14,
    TAKES_RUN = 1 << 15,
    TAKES_WORKAROUND = 1 << 16,
    TAKES_LIBRARY = 1 << 17,
};

typedef enum { OPTION_SWITCH, OPTION_VALUE, OPTION_LIST } option_kind;

typedef struct {
    unsigned set;
    const char *name;
    const char *value; /* NULL for a switch */
    option_kind kind;  /* a list may be given several times */
    size_t offset;
    enum { NO_FILE, INPUT_FILE, OUTPUT_FILE } file;
    const char *help;
} option_row;

/* Ends in a row without a name. */
const option_row *option_rows(void);

typedef struct {
    const option_row *row;
    const char *value; /* NULL for a switch */
    bool before_operand;
} given_option;

/* Its single values point into the command line. */
typedef struct {
    selection chosen;
    target_options target;
    char *junit, *html, *baseline, *emit, *jar, *record, *failed, *coverage, *source;
    gboolean json, database, check_all, check_out_of_order, show_data, verbose, help, changed;
    GStrv operands;
    GArray *given; /* given_option, in order */
    /* Whatever on the command line may name a file that the command reads, even after a mistake. */
    GPtrArray *inputs;
    struct outputs *outputs;
    /* The options that narrow the tier, as they were typed; NULL if there are none. */
    char *selection_text;

    /* As typed; options_interpret turns them into `chosen` and `target`. */
    char *tier, *shard, *seed, *tuning, *tuning_since, *jobs, *timeout, *compile_timeout;
    char *library, *cases, *threshold, *time_limit, *explore;
    GStrv routines, groups, ids, bindings;
} options;

/* `arguments` begin with the command's name. It reads them all, and fails with the first mistake,
   so that the outputs are known even then. */
bool options_read(options *self, unsigned takes, char **arguments, GError **error);
bool options_interpret(options *self, unsigned takes, GError **error);

/* For a command that finds out itself which bindings it needs: adds those that run on request. */
void options_allow_every_binding(options *self);

/* Whether the command line has that option, without its dashes. */
bool options_have(const options *self, const char *name);

/* Adds a value to an option that is a list. */
void options_append(GStrv *list, const char *item);

/* A command line for the same target: these first `words`, and the given options that a command
   with `takes` has too, but for outputs and those that are `left_out`. */
char *options_repeat(const options *self, const char *words, unsigned takes,
                     const char *const *left_out);

/* A number above 0, which is 0 if `text` is NULL. `what` is "a number of seconds such as 60". */
bool options_read_amount(const char *option, const char *text, const char *what, double *amount,
                         GError **error);

void options_clear(options *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(options, options_clear)
