/* A stand-in for a host library: a few routines, in the dialect that macros choose, with the fault
   that FAULT names. A fault that begins with "c_" or "f_" lies in that interface alone. */
#include <complex.h>
#include <math.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define JOIN(prefix, name, suffix) prefix##name##suffix
#define AFFIXED(prefix, name, suffix) JOIN(prefix, name, suffix)
#define EXPORT(type, name, ...)                                                                    \
    type AFFIXED(PREFIX, name, SUFFIX)(__VA_ARGS__);                                               \
    type AFFIXED(PREFIX, name, SUFFIX)(__VA_ARGS__)

typedef INTEGER integer;

static bool has_fault(const char *name) {
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

static void hang(void) {
    while (true)
        pause();
}

static pid_t loaded_by;

__attribute__((constructor)) static void begin(void) {
    loaded_by = getpid();
}

static bool has_computed;

__attribute__((destructor)) static void end(void) {
    if (has_computed && has_fault("crash_at_exit"))
        abort();
}

static int64_t position(int64_t i, integer n, integer step) {
    return (step < 0 ? i + 1 - n : i) * step;
}

static void axpy(integer n, double alpha, const double *x, integer x_step, double *y,
                 integer y_step, const char *own_fault) {
    has_computed |= n > 1;
    if (n > 1 && has_fault("crash"))
        abort();
    if ((n > 1 && has_fault("hang")) || (has_fault("fork") && getpid() != loaded_by))
        n = has_fault("hang") ? (hang(), 0) : 0;
    if (n > 1 && (has_fault("reads_past") || has_fault("reads_before")))
        (void)*(const volatile double *)(x + (has_fault("reads_past") ? (n - 1) * llabs(x_step) + 1
                                                                      : -1));
    integer count = n - (n > 1 && (has_fault("last_element") || has_fault(own_fault)));
    bool loses = has_fault("loses_infinity"), spreads = has_fault("spreads_infinity");
    for (integer i = 0; alpha != 0 && i < count; i++) {
        double *to = &y[position(i, n, y_step)];
        *to += alpha * x[position(i, n, x_step)];
        if (isinf(*to) && (loses || spreads))
            *(loses ? to : y) = NAN;
    }
}

EXPORT(void, daxpy_, const integer *n, const double *alpha, const double *x, const integer *x_step,
       double *y, const integer *y_step) {
    axpy(*n, *alpha, x, *x_step, y, *y_step, "f_last_element");
}

EXPORT(FLOAT_RESULT, sdot_, const integer *n, const float *x, const integer *x_step, const float *y,
       const integer *y_step) {
    float sum = 0;
    for (integer i = 0; i < *n; i++)
        sum += x[position(i, *n, *x_step)] * y[position(i, *n, *y_step)];
    return has_fault("dot_is_seven") ? 7 : sum;
}

static double complex dotu(integer n, const double complex *x, integer x_step,
                           const double complex *y, integer y_step) {
    double complex sum = 0;
    for (integer i = 0; i < n; i++)
        sum += x[position(i, n, x_step)] * y[position(i, n, y_step)];
    return sum;
}

#define DOT_PARAMETERS                                                                             \
    const integer *n, const double complex *x, const integer *x_step, const double complex *y,     \
        const integer *y_step

#if LIKE_F2C
EXPORT(void, zdotu_, double complex *result, DOT_PARAMETERS) {
    *result = dotu(*n, x, *x_step, y, *y_step);
}
#else
EXPORT(double complex, zdotu_, DOT_PARAMETERS) {
    return dotu(*n, x, *x_step, y, *y_step);
}

EXPORT(void, cblas_daxpy, integer n, double alpha, const double *x, integer x_step, double *y,
       integer y_step) {
    axpy(n, alpha, x, x_step, y, y_step, "c_last_element");
}

EXPORT(double, cblas_dsdot, integer n, const float *x, integer x_step, const float *y,
       integer y_step) {
    bool in_single = has_fault("sums_in_single"), is_off = has_fault("dsdot_is_off");
    double sum = 0;
    for (integer i = 0; i < n; i++) {
        sum += (double)x[position(i, n, x_step)] * y[position(i, n, y_step)];
        sum = in_single ? (float)sum : sum;
    }
    return is_off ? sum * 1.001 : sum;
}

static int threads = 1;

EXPORT(void, cblas_dgemm, int layout, int a_turned, int b_turned, integer m, integer n, integer k,
       double alpha, const double *a, integer a_step, const double *b, integer b_step, double beta,
       double *c, integer c_step) {
    static atomic_int callers;
    bool by_rows = layout == 101, a_by_rows = by_rows == (a_turned == 111),
         b_by_rows = by_rows == (b_turned == 111);
    callers++;
    if (has_fault("race"))
        usleep(20000);
    bool spoilt = (has_fault("race") && callers > 1) ||
                  (has_fault("large") && m > 200 && n > 200) ||
                  (has_fault("threads") && threads > 1);
    for (integer i = 0; i < m; i++) {
        for (integer j = 0; j < n; j++) {
            double sum = 0, *to = by_rows ? &c[i * c_step + j] : &c[j * c_step + i];
            for (integer l = 0; alpha != 0 && l < k; l++)
                sum += a[a_by_rows ? i * a_step + l : l * a_step + i] *
                       b[b_by_rows ? l * b_step + j : j * b_step + l];
            if (has_fault("divides") && alpha != 0 && beta != 0) {
                *to = alpha * (sum + beta / alpha * *to);
                continue;
            }
            *to = alpha * sum + (beta == 0 ? 0 : beta * *to) + (spoilt && i == m / 2 && j == 0);
        }
    }
    callers--;
}

#if AS_OPENBLAS
/* It has two kernel sets, and takes the second for any other name. */
EXPORT(const char *, openblas_get_config, void) {
    return "OpenBLAS 9.9.9 stand-in";
}

EXPORT(const char *, openblas_get_corename, void) {
    const char *wanted = getenv("OPENBLAS_CORETYPE");
    if (!wanted || strcmp(wanted, FIRST_SET) != 0)
        return "Other";
    if (has_fault("in_first_set"))
        setenv("FAULT", "last_element", true);
    return FIRST_SET;
}

__attribute__((constructor)) static void choose_kernels(void) {
    openblas_get_corename();
}

EXPORT(void, openblas_set_num_threads, int count) {
    threads = count;
}
#endif
#endif
