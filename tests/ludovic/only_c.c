/* A BLAS without Fortran names. */
void cblas_dscal(int n, double alpha, double *x, int inc);

void cblas_dscal(int n, double alpha, double *x, int inc) {
    for (long i = 0; i < n; i++)
        x[i * inc] *= alpha;
}
