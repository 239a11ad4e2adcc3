/* The six routines that CLBlast lacks, in single precision on the host, as a later release might
   add them. They are written out here, so that they share nothing with the reference. */
#include "stand_in.h"

#include <math.h>
#include <string.h>

/* The fault "host_right" turns them on, and "host_wrong" gives each a mistake. */
#define UNLESS_ABSENT(name, ...)                                                                   \
    if (!fault_is("host_right") && !fault_is("host_wrong"))                                        \
    return REAL(name)(__VA_ARGS__, queue, event)

static float slip(void) {
    return fault_is("host_wrong") ? -1 : 1;
}

typedef struct {
    cl_command_queue queue;
    cl_mem buffer;
    size_t bytes;
    float *all, *at, *before;
} view;

static view view_of(cl_command_queue queue, cl_mem buffer, size_t offset) {
    view self = {queue, buffer};
    clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof self.bytes, &self.bytes, NULL);
    self.all = g_malloc(self.bytes);
    self.at = self.all + offset;
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, self.bytes, self.all, 0, NULL, NULL);
    self.before = g_memdup2(self.all, self.bytes);
    return self;
}

/* Keeps what the view of another operand has written to the same buffer. */
static void write_back(view *self) {
    g_autofree uint32_t *now = g_malloc(self->bytes), *before = (uint32_t *)self->before;
    clEnqueueReadBuffer(self->queue, self->buffer, CL_TRUE, 0, self->bytes, now, 0, NULL, NULL);
    for (size_t i = 0; i < self->bytes / sizeof *now; i++)
        if (memcmp((char *)(self->all + i), before + i, sizeof *now) == 0)
            memcpy(self->all + i, now + i, sizeof *now);
    clEnqueueWriteBuffer(self->queue, self->buffer, CL_TRUE, 0, self->bytes, self->all, 0, NULL,
                         NULL);
    g_free(self->all);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(view, write_back)

#define VIEW(name) g_auto(view) name = view_of(*queue, name##_buffer, name##_offset)

CLBlastStatusCode CLBlastSrotg(SLOT(sa), SLOT(sb), SLOT(sc), SLOT(ss), QUEUE) {
    UNLESS_ABSENT(CLBlastSrotg, sa_buffer, sa_offset, sb_buffer, sb_offset, sc_buffer, sc_offset,
                  ss_buffer, ss_offset);
    VIEW(sa);
    VIEW(sb);
    VIEW(sc);
    VIEW(ss);
    float a = *sa.at, b = *sb.at;
    bool a_leads = fabsf(a) > fabsf(b);
    float r = copysignf(hypotf(a, b), a_leads ? a : b);
    *sa.at = r;
    *sc.at = r == 0 ? 1 : a / r;
    *ss.at = r == 0 ? 0 : slip() * b / r;
    *sb.at = a_leads || r == 0 ? *ss.at * slip() : a == 0 ? 1 : r / a;
    return CLBlastSuccess;
}

/* The generated weights are near 1, and so never need rescaling. */
CLBlastStatusCode CLBlastSrotmg(SLOT(sd1), SLOT(sd2), SLOT(sx1), SLOT(sy1), SLOT(sparam), QUEUE) {
    UNLESS_ABSENT(CLBlastSrotmg, sd1_buffer, sd1_offset, sd2_buffer, sd2_offset, sx1_buffer,
                  sx1_offset, sy1_buffer, sy1_offset, sparam_buffer, sparam_offset);
    VIEW(sd1);
    VIEW(sd2);
    VIEW(sx1);
    VIEW(sy1);
    VIEW(sparam);
    float d1 = *sd1.at, d2 = *sd2.at, x = *sx1.at, y = *sy1.at, *h = sparam.at;
    bool x_leads = d1 * x * x > d2 * y * y;
    float ratio = x_leads ? y / x : x / y, weighted = ratio * (x_leads ? d2 / d1 : d1 / d2);
    float growth = 1 + slip() * ratio * weighted;
    h[0] = x_leads ? 0 : 1;
    h[x_leads ? 2 : 4] = x_leads ? -ratio : ratio;
    h[x_leads ? 3 : 1] = weighted;
    *sd1.at = (x_leads ? d1 : d2) / growth;
    *sd2.at = (x_leads ? d2 : d1) / growth;
    *sx1.at = (x_leads ? x : y) * growth;
    return CLBlastSuccess;
}

/* `h` is a 2 by 2 matrix, by columns. */
static void transform(size_t n, float *x, size_t x_inc, float *y, size_t y_inc, const float *h) {
    for (size_t i = 0; i < n; i++) {
        float first = x[i * x_inc], second = y[i * y_inc];
        x[i * x_inc] = h[0] * first + h[2] * second;
        y[i * y_inc] = slip() * h[1] * first + h[3] * second;
    }
}

CLBlastStatusCode CLBlastSrot(size_t n, VECTOR(x), VECTOR(y), float cos, float sin, QUEUE) {
    UNLESS_ABSENT(CLBlastSrot, n, PASS_VECTOR(x), PASS_VECTOR(y), cos, sin);
    VIEW(x);
    VIEW(y);
    transform(n, x.at, x_inc, y.at, y_inc, (float[]){cos, -sin, sin, cos});
    return CLBlastSuccess;
}

CLBlastStatusCode CLBlastSrotm(size_t n, VECTOR(x), VECTOR(y), SLOT(sparam), QUEUE) {
    UNLESS_ABSENT(CLBlastSrotm, n, PASS_VECTOR(x), PASS_VECTOR(y), sparam_buffer, sparam_offset);
    VIEW(x);
    VIEW(y);
    VIEW(sparam);
    const float *p = sparam.at;
    const float by_flag[][4] = {
        {1, 0, 0, 1}, {p[1], p[2], p[3], p[4]}, {1, p[2], p[3], 1}, {p[1], -1, 1, p[4]}};
    transform(n, x.at, x_inc, y.at, y_inc, by_flag[(int)p[0] + 2]);
    return CLBlastSuccess;
}

/* A column-major triangle with k diagonals beside the main one; packed if `ld` is 0. */
typedef struct {
    const float *a;
    size_t n, k, ld;
    bool upper, transposed;
} triangular;

static float entry(const triangular *self, size_t row, size_t column) {
    size_t i = self->transposed ? column : row, j = self->transposed ? row : column;
    if (self->ld)
        return self->a[j * self->ld + (self->upper ? self->k + i - j : i - j)];
    return self->a[i + (self->upper ? j * (j + 1) / 2 : j * (2 * self->n - j - 1) / 2)];
}

static void substitute(triangular matrix, CLBlastLayout layout, CLBlastDiagonal diagonal, float *x,
                       size_t x_inc) {
    if (layout == CLBlastLayoutRowMajor) {
        matrix.upper = !matrix.upper;
        matrix.transposed = !matrix.transposed;
    }
    bool backward = matrix.upper != matrix.transposed;
    for (size_t solved = 0; solved < matrix.n; solved++) {
        size_t row = backward ? matrix.n - 1 - solved : solved;
        float rest = x[row * x_inc];
        /* The mistake is the smallest there is: the outermost diagonal of the last row. */
        size_t reach = MIN(solved, matrix.k);
        reach -= slip() < 0 && reach > 0 && solved + 1 == matrix.n;
        for (size_t distance = 1; distance <= reach; distance++) {
            size_t column = backward ? row + distance : row - distance;
            rest -= entry(&matrix, row, column) * x[column * x_inc];
        }
        x[row * x_inc] = diagonal == CLBlastDiagonalUnit ? rest : rest / entry(&matrix, row, row);
    }
}

#define SOLVE_OPTIONS                                                                              \
    CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose,                  \
        CLBlastDiagonal diagonal
#define ORIENTATION triangle == CLBlastTriangleUpper, a_transpose != CLBlastTransposeNo

CLBlastStatusCode CLBlastStbsv(SOLVE_OPTIONS, size_t n, size_t k, MATRIX(a), VECTOR(x), QUEUE) {
    UNLESS_ABSENT(CLBlastStbsv, layout, triangle, a_transpose, diagonal, n, k, PASS_MATRIX(a),
                  PASS_VECTOR(x));
    VIEW(a);
    VIEW(x);
    substitute((triangular){a.at, n, k, a_ld, ORIENTATION}, layout, diagonal, x.at, x_inc);
    return CLBlastSuccess;
}

CLBlastStatusCode CLBlastStpsv(SOLVE_OPTIONS, size_t n, SLOT(ap), VECTOR(x), QUEUE) {
    UNLESS_ABSENT(CLBlastStpsv, layout, triangle, a_transpose, diagonal, n, ap_buffer, ap_offset,
                  PASS_VECTOR(x));
    VIEW(ap);
    VIEW(x);
    substitute((triangular){ap.at, n, n, 0, ORIENTATION}, layout, diagonal, x.at, x_inc);
    return CLBlastSuccess;
}
