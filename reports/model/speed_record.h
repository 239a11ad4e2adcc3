/* What `bench` measured of one call. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SPEED_NOT_COMPARED,
    SPEED_SAME, /* not slower by more than the threshold, nor shown to be faster by as much */
    SPEED_FASTER,
    SPEED_SLOWER,
    SPEED_UNDECIDED,
    SPEED_CHANGE_COUNT,
} speed_change;

/* "not_compared", "same" and so on, ending in NULL. */
extern const char *const speed_change_words[];

/* The kind of a test's failure if it is slower than its baseline. */
#define FAILURE_SLOWER "slower"

/* Times are in seconds for one call. A number that is unknown is 0. Every string is owned. */
typedef struct {
    char *call, *kernels;
    double size;   /* the geometric mean of its extents */
    bool on_curve; /* the routine's other calls with this differ only in size */
    bool arithmetic;
    double work;    /* operations if it is `arithmetic`, and else bytes */
    double ceiling; /* the work in a second that the device can do at best */
    unsigned samples;
    double seconds, low, high; /* the median, and its interval */
    double host_seconds, first_seconds, openblas_seconds;
    speed_change change;
    double baseline_seconds, ratio, ratio_low, ratio_high;
    unsigned rounds;   /* each with a new process for each library */
    bool at_threshold; /* it is undecided only since it lies so near the threshold */
    char *differences; /* between what the two calls did, or NULL */
    char *cause;       /* the likely one of a change, or NULL */
} speed_record;

void speed_record_free(speed_record *self);

/* "GFLOPS" or "GB/s", and the call's speed in that unit if it took so many seconds. */
const char *speed_record_unit(const speed_record *self);
double speed_record_rate(const speed_record *self, double seconds);

/* Such as "12.5 ms". */
char *speed_time_text(double seconds);

/* "1.52 (1.48 to 1.55)" */
char *speed_record_ratio_text(const speed_record *self);

/* Its time and speed, and how that compares, in sentences. */
char *speed_record_describe(const speed_record *self);

/* The columns of a table of records, and one cell. The last two are those of a comparison. */
enum {
    SPEED_OF_SIZE,
    SPEED_OF_TIME,
    SPEED_OF_RATE,
    SPEED_OF_CEILING,
    SPEED_OF_OPENBLAS,
    SPEED_OF_HOST,
    SPEED_OF_FIRST,
    SPEED_OF_BASELINE,
    SPEED_OF_RATIO,
    SPEED_COLUMNS
};
enum { SPEED_COLUMNS_ALONE = SPEED_OF_BASELINE };
extern const char *const speed_column_titles[SPEED_COLUMNS];
char *speed_record_cell(const speed_record *self, int column);
