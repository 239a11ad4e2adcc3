/* A CAXPY that takes its scalar in a register whatever the compiler makes of a cl_float2, as it is
   declared a double. It is SAXPY underneath, which will do
   for calls that compute nothing. The other functions are the real library's. */
#define CLBlastCaxpy declared_caxpy
#include "stand_in.h"
#undef CLBlastCaxpy

CLBlastStatusCode CLBlastCaxpy(size_t n, double alpha, VECTOR(x), VECTOR(y), QUEUE);

CLBlastStatusCode CLBlastCaxpy(size_t n, double alpha, VECTOR(x), VECTOR(y), QUEUE) {
    return REAL(CLBlastSaxpy)(n, (float)alpha, PASS_VECTOR(x), PASS_VECTOR(y), queue, event);
}
