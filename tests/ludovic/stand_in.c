/* A BLAS of four functions, for positive increments. STAND_IN_FAULT plants a fault in it. */
#include <glib.h>
#include <math.h>
#include <stdint.h>

#define NAMED(name) G_PASTE(PREFIX, name)

void NAMED(dscal_)(const INTEGER *n, const double *alpha, double *x, const INTEGER *inc);
void NAMED(dcopy_)(const INTEGER *n, const double *x, const INTEGER *x_inc, double *y,
                   const INTEGER *y_inc);
double NAMED(dasum_)(const INTEGER *n, const double *x, const INTEGER *inc);
SDOT_RESULT NAMED(sdot_)(const INTEGER *n, const float *x, const INTEGER *x_inc, const float *y,
                         const INTEGER *y_inc);

static gboolean has_fault(const char *name) {
    return g_strcmp0(g_getenv("STAND_IN_FAULT"), name) == 0;
}

void NAMED(dscal_)(const INTEGER *n, const double *alpha, double *x, const INTEGER *inc) {
    for (int64_t i = 0; i < *n; i++)
        x[i * *inc] *= *alpha;
}

void NAMED(dcopy_)(const INTEGER *n, const double *x, const INTEGER *x_inc, double *y,
                   const INTEGER *y_inc) {
    for (int64_t i = 0; i < *n; i++)
        y[i * *y_inc] = x[i * *x_inc];
    if (has_fault("writes_after"))
        y[(*n - 1) * (int64_t)*y_inc + 1] = 7;
    if (has_fault("writes_before"))
        y[-1] = 7;
}

double NAMED(dasum_)(const INTEGER *n, const double *x, const INTEGER *inc) {
    double sum = has_fault("sum_too_large");
    for (int64_t i = 0; i < *n; i++)
        sum += fabs(x[i * *inc]);
    return sum;
}

SDOT_RESULT NAMED(sdot_)(const INTEGER *n, const float *x, const INTEGER *x_inc, const float *y,
                         const INTEGER *y_inc) {
    float sum = 0;
    for (int64_t i = 0; i < *n; i++)
        sum += x[i * *x_inc] * y[i * *y_inc];
    return sum;
}
