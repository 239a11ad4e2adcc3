#include "element.h"
#include "plain.h"

typedef long double complex wide;

#define FOR_EACH_POSITION(i) for (size_t i = 0; i < op->setting[SIZE_N]; i++)

static double complex get(const operation *op, size_t operand, size_t position) {
    return element_get(op->operand[operand], op->components, position * (size_t)op->step[operand]);
}

static void set(const operation *op, size_t operand, size_t position, wide value) {
    element_set(op->operand[operand], op->components, position * (size_t)op->step[operand],
                (double complex)value);
}

void plain_swap(const operation *op) {
    FOR_EACH_POSITION (i) {
        double complex x = get(op, 0, i);
        set(op, 0, i, get(op, 1, i));
        set(op, 1, i, x);
    }
}

void plain_copy(const operation *op) {
    FOR_EACH_POSITION (i)
        set(op, 1, i, get(op, 0, i));
}

void plain_scal(const operation *op) {
    FOR_EACH_POSITION (i)
        set(op, 0, i, (wide)op->alpha * get(op, 0, i));
}

void plain_axpy(const operation *op) {
    FOR_EACH_POSITION (i)
        set(op, 1, i, (op->alpha == 0 ? 0 : (wide)op->alpha * get(op, 0, i)) + get(op, 1, i));
}

/* SDSDOT adds a number to its sum. */
void plain_dotu(const operation *op) {
    wide sum = routine_parameter(op->call->function->routine, BETA) ? op->beta : 0;
    FOR_EACH_POSITION (i)
        sum += (wide)get(op, 1, i) * get(op, 2, i);
    set(op, 0, 0, sum);
}

void plain_dotc(const operation *op) {
    wide sum = 0;
    FOR_EACH_POSITION (i)
        sum += (wide)conj(get(op, 1, i)) * get(op, 2, i);
    set(op, 0, 0, sum);
}

void plain_asum(const operation *op) {
    long double sum = 0;
    FOR_EACH_POSITION (i)
        sum += (long double)fabs(creal(get(op, 1, i))) + fabs(cimag(get(op, 1, i)));
    *op->operand[0] = (double)sum;
}

void plain_amax(const operation *op) {
    size_t best = 0;
    FOR_EACH_POSITION (i)
        if (element_magnitude(get(op, 1, i)) > element_magnitude(get(op, 1, best)))
            best = i;
    *op->operand[0] = (double)best;
}

/* The matrix is by columns, as ROTM's parameters have it. */
static void rotate(const operation *op, const double *matrix) {
    long double h[4];
    for (size_t i = 0; i < G_N_ELEMENTS(h); i++)
        h[i] = op->magnitudes ? fabs(matrix[i]) : matrix[i];
    FOR_EACH_POSITION (i) {
        wide x = get(op, 0, i), y = get(op, 1, i);
        set(op, 0, i, h[0] * x + h[2] * y);
        set(op, 1, i, h[1] * x + h[3] * y);
    }
}

void plain_rot(const operation *op) {
    double cosine = creal(op->alpha), sine = creal(op->beta);
    rotate(op, (const double[]){cosine, -sine, sine, cosine});
}

/* On magnitudes the flag has lost its sign, and each entry that it might imply is at most 1. */
void plain_rotm(const operation *op) {
    const double *h = op->operand[2] + 1, flag = h[-1];
    if (op->magnitudes)
        rotate(op, (const double[]){MAX(h[0], 1), MAX(h[1], 1), MAX(h[2], 1), MAX(h[3], 1)});
    else if (flag == -1)
        rotate(op, h);
    else if (flag == 0)
        rotate(op, (const double[]){1, h[1], h[2], 1});
    else if (flag == 1)
        rotate(op, (const double[]){h[0], -1, 1, h[3]});
}

/* r has the direction of a; on real numbers, the sign of the larger of the two. A real b becomes
   the one number from which the rotation can be had again. */
void plain_rotg(const operation *op) {
    wide a = get(op, 0, 0), b = get(op, 1, 0);
    long double norm = hypotl(cabsl(a), cabsl(b));
    bool a_is_larger = cabsl(a) > cabsl(b);
    wide leader = a != 0 && (a_is_larger || op->components == 2) ? a : b,
         r = norm == 0 ? 0 : leader / cabsl(leader) * norm;
    long double cosine = norm == 0 ? 1 : creall(a / r);
    wide sine = norm == 0 ? 0 : conjl(b / r);
    set(op, 0, 0, r);
    if (op->components == 1)
        set(op, 1, 0, a_is_larger || norm == 0 ? sine : cosine != 0 ? 1 / cosine : 1);
    set(op, 2, 0, cosine);
    set(op, 3, 0, sine);
}

/* For positive weights that need no rescaling, which is what the generated ones are. */
void plain_rotmg(const operation *op) {
    long double d1 = *op->operand[0], d2 = *op->operand[1], x = *op->operand[2],
                y = *op->operand[3];
    double *h = op->operand[4] + 1;
    if (d2 * y == 0) {
        h[-1] = -2;
        return;
    }
    bool x_leads = d1 * x * x > d2 * y * y;
    long double ratio = x_leads ? y / x : x / y,
                weighted = x_leads ? d2 / d1 * ratio : d1 / d2 * ratio,
                growth = 1 + ratio * weighted;
    h[-1] = !x_leads;
    h[x_leads ? 1 : 3] = (double)(x_leads ? -ratio : ratio);
    h[x_leads ? 2 : 0] = (double)weighted;
    set(op, 0, 0, (x_leads ? d1 : d2) / growth);
    set(op, 1, 0, (x_leads ? d2 : d1) / growth);
    set(op, 2, 0, (x_leads ? x : y) * growth);
}
