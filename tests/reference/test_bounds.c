/* Honest arithmetic stays within the bounds in any order, and slightly dishonest arithmetic not. */
#include "bounds.h"

#include "device.h"

typedef enum { FORWARD, BACKWARD, PAIRWISE, IN_LANES, ORDER_COUNT } order;

/* Double precision holds a product of two floats exactly, so it can simulate them and halves. */
typedef struct {
    const precision *type;
    arithmetic kind;
    order order;
    int lost_bits;
    size_t dropped; /* the term that is left out, counted from 1 */
} machine;

static double rounded(const machine *self, double value) {
    int least_normal = 2 - self->type->max_exponent;
    if (value == 0 || (self->kind.flushes_denormals && ilogb(value) < least_normal))
        return 0;
    int last_place =
        MAX(ilogb(value), least_normal) + 1 - self->type->mantissa_bits + self->lost_bits;
    double scaled = ldexp(value, -last_place);
    return ldexp(self->kind.rounds_to_zero ? trunc(scaled) : nearbyint(scaled), last_place);
}

static double complex plus(const machine *self, double complex a, double complex b) {
    return CMPLX(rounded(self, creal(a) + creal(b)), rounded(self, cimag(a) + cimag(b)));
}

static double complex times(const machine *self, double complex a, double complex b) {
    return plus(self, CMPLX(rounded(self, creal(a) * creal(b)), rounded(self, creal(a) * cimag(b))),
                CMPLX(rounded(self, -cimag(a) * cimag(b)), rounded(self, cimag(a) * creal(b))));
}

static double complex over(const machine *self, double complex a, double complex b) {
    double complex top = cimag(b) == 0 ? a : times(self, a, conj(b));
    double bottom = creal(cimag(b) == 0 ? b : times(self, b, conj(b)));
    return CMPLX(rounded(self, creal(top) / bottom), rounded(self, cimag(top) / bottom));
}

/* Uses up `terms`. */
static double complex sum(const machine *self, double complex *terms, size_t count) {
    if (self->dropped && self->dropped <= count)
        terms[self->dropped - 1] = 0;
    for (; self->order == PAIRWISE && count > 1; count = (count + 1) / 2)
        for (size_t i = 0; i < count; i += 2)
            terms[i / 2] = i + 1 < count ? plus(self, terms[i], terms[i + 1]) : terms[i];
    for (; self->order == IN_LANES && count > 8; count--)
        terms[(count - 1) % 8] = plus(self, terms[(count - 1) % 8], terms[count - 1]);
    double complex total = 0;
    for (size_t i = 0; i < count; i++)
        total = plus(self, total, terms[self->order == BACKWARD ? count - 1 - i : i]);
    return total;
}

/* The routines below take column-major operands without offsets or padding. */
static double complex at(const device *on, size_t operand, size_t position) {
    return device_read(on, operand, (ptrdiff_t)position);
}

static void gemv(const machine *self, device *on) {
    const blas_case *call = &on->problem->call;
    size_t m = call->setting[SIZE_M], n = call->setting[SIZE_N];
    g_autofree double complex *terms = g_new(double complex, n);
    for (size_t i = 0; i < m; i++) {
        for (size_t j = 0; j < n; j++)
            terms[j] = times(self, at(on, 0, i + j * m), at(on, 1, j));
        device_write(on, 2, (ptrdiff_t)i,
                     plus(self, times(self, call->alpha, sum(self, terms, n)),
                          times(self, call->beta, at(on, 2, i))));
    }
}

static void dot(const machine *self, device *on) {
    size_t n = on->problem->call.setting[SIZE_N];
    g_autofree double complex *terms = g_new(double complex, n);
    for (size_t i = 0; i < n; i++)
        terms[i] = times(self, at(on, 1, i), at(on, 2, i));
    device_write(on, 0, 0, sum(self, terms, n));
}

/* Scaled by a power of two, as a norm must be to survive the ends of the range. */
static void nrm2(const machine *self, device *on) {
    size_t n = on->problem->call.setting[SIZE_N];
    double largest = 0;
    for (size_t i = 0; i < n; i++)
        largest = fmax(largest, element_magnitude(at(on, 1, i)));
    double scale = ldexp(1, ilogb(largest));
    g_autofree double complex *terms = g_new(double complex, n);
    for (size_t i = 0; i < n; i++)
        terms[i] = times(self, at(on, 1, i) / scale, conj(at(on, 1, i)) / scale);
    device_write(on, 0, 0, scale * rounded(self, sqrt(creal(sum(self, terms, n)))));
}

static void substitute(const machine *self, const device *on, double complex *x, size_t n) {
    g_autofree double complex *terms = g_new(double complex, n);
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < i; j++)
            terms[j] = times(self, at(on, 0, i + j * n), x[j]);
        x[i] = over(self, plus(self, x[i], -sum(self, terms, i)), at(on, 0, i + i * n));
    }
}

static void solve_by_substitution(const machine *self, device *on) {
    size_t n = on->problem->call.setting[SIZE_N];
    g_autofree double complex *x = g_new0(double complex, n);
    for (size_t i = 0; i < n; i++)
        x[i] = at(on, 1, i);
    substitute(self, on, x, n);
    for (size_t i = 0; i < n; i++)
        device_write(on, 1, (ptrdiff_t)i, x[i]);
}

/* As CLBlast's TRSM treats a diagonal block. */
static void solve_by_inverse(const machine *self, device *on) {
    size_t n = on->problem->call.setting[SIZE_N];
    g_autofree double complex *inverse = g_new0(double complex, n *n),
                              *terms = g_new(double complex, n);
    for (size_t j = 0; j < n; j++) {
        inverse[j + j * n] = 1;
        substitute(self, on, inverse + j * n, n);
    }
    for (size_t i = n; i-- > 0;) {
        for (size_t j = 0; j <= i; j++)
            terms[j] = times(self, inverse[i + j * n], at(on, 1, j));
        device_write(on, 1, (ptrdiff_t)i, sum(self, terms, i + 1));
    }
}

typedef struct {
    const char *text;
    void (*run)(const machine *, device *);
    size_t longest;
} subject;

static const subject subjects[] = {
    {"sgemv m=20 alpha=-1.7 beta=0.3", gemv, 300},
    {"cgemv m=20 alpha=1.3-0.7i beta=-0.9+1.1i", gemv, 300},
    {"hgemv m=20 alpha=1.7 beta=-0.3", gemv, 100},
    {"sdot", dot, 3000},
    {"cdotu", dot, 3000},
    {"hdot", dot, 100},
    {"snrm2", nrm2, 3000},
    {"scnrm2", nrm2, 3000},
    {"hnrm2", nrm2, 100},
    {"strsv triangle=lower", solve_by_substitution, 100},
    {"ctrsv triangle=lower", solve_by_substitution, 100},
    {"strsv triangle=lower", solve_by_inverse, 40},
    {"ctrsv triangle=lower", solve_by_inverse, 40},
};

static device *simulated(const subject *row, machine how, size_t n, data_kind data, unsigned seed) {
    blas_case call = case_of("%s n=%zu data=%s seed=%u", row->text, n, data_words[data], seed);
    device *on = device_new(call, how.kind);
    how.type = call.function->precision;
    row->run(&how, on);
    return on;
}

static double worst_honest_fraction(const subject *row, machine how) {
    static const data_kind kinds[] = {DATA_EXACT, DATA_FRACTIONS, DATA_HUGE, DATA_TINY,
                                      DATA_WIDE,  DATA_LARGE,     DATA_SMALL};
    double worst = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        for (size_t n = 1; n <= row->longest; n += n < 4 ? 1 : 2 * n) {
            g_autoptr(device) on = simulated(row, how, n, kinds[i], how.order);
            assert_faults(on, 0);
            worst = fmax(worst, on->worst_fraction);
        }
    }
    return worst;
}

TEST(honest_arithmetic_is_within_bounds_that_are_not_slack) {
    for (const subject *row = subjects; row < subjects + G_N_ELEMENTS(subjects); row++) {
        double worst = 0;
        for (unsigned i = 0; i < 4 * ORDER_COUNT; i++)
            worst =
                fmax(worst,
                     worst_honest_fraction(row, (machine){.kind = {i & 1, i & 2}, .order = i / 4}));
        print_message("%-42s uses %.2f of its bound\n", row->text, worst);
        assert_true(worst > 0.04);
    }
}

static unsigned caught(const subject *row, machine how, size_t n, data_kind data, unsigned seeds) {
    unsigned count = 0;
    for (unsigned seed = 0; seed < seeds; seed++) {
        g_autoptr(device) on = simulated(row, how, n, data, seed);
        count += device_judge(on, true) == WRONG;
    }
    return count;
}

TEST(lost_precision_is_caught) {
    for (const subject *row = subjects; row < subjects + G_N_ELEMENTS(subjects); row++)
        if (caught(row, (machine){.lost_bits = 6}, 3, DATA_FRACTIONS, 20) < 10)
            fail_msg("%s gets away with 6 bits less", row->text);
}

static const subject long_sums[] = {
    {"sdot", dot, 100000},
    {"cdotu", dot, 4096},
    {"hdot", dot, 256},
    {"hdot", dot, 40001},
    {"snrm2", nrm2, 100000},
    {"hnrm2", nrm2, 1000},
    {"scnrm2", nrm2, 4096},
    {"sgemv m=2 alpha=3 beta=-2", gemv, 4096},
    {"hgemv m=2 alpha=3 beta=-2", gemv, 500},
};

TEST(exact_data_is_exact_in_any_order) {
    for (const subject *row = long_sums; row < long_sums + G_N_ELEMENTS(long_sums); row++) {
        for (order each = 0; each < ORDER_COUNT; each++) {
            g_autoptr(device) on =
                simulated(row, (machine){.order = each}, row->longest, DATA_EXACT, 1);
            assert_faults(on, 0);
            assert_true(on->worst_fraction == 0 || row->run == nrm2);
        }
    }
}

TEST(exact_data_catches_a_dropped_term_at_any_length) {
    for (const subject *row = long_sums; row < long_sums + G_N_ELEMENTS(long_sums); row++)
        if (caught(row, (machine){.dropped = 1}, row->longest, DATA_EXACT, 5) < 5 ||
            caught(row, (machine){.dropped = row->longest}, row->longest, DATA_EXACT, 5) < 5)
            fail_msg("%s n=%zu gets away with a dropped term", row->text, row->longest);
}

TEST(a_bound_alone_would_miss_it) {
    assert_int_equal(
        caught(&(subject){"hdot", dot}, (machine){.dropped = 1}, 256, DATA_FRACTIONS, 20), 0);
}

TEST(a_dropped_term_of_a_solve_is_caught) {
    for (const subject *row = subjects; row < subjects + G_N_ELEMENTS(subjects); row++)
        if (row->run == solve_by_substitution)
            assert_int_equal(caught(row, (machine){.dropped = 99}, 100, DATA_FRACTIONS, 20), 20);
}

TEST(gamma_is_the_textbook_bound_and_stays_finite) {
    assert_true(bounds_gamma(0, 0x1p-11) == 0);
    assert_true(bounds_gamma(512, 0x1p-11) == 1.0 / 3);
    assert_true(fabs(bounds_gamma(2048, 0x1p-11) - (G_E - 1)) < 1e-3);
    assert_true(bounds_unit(&precisions[PRECISION_S], (arithmetic){0}) == 0x1p-24);
    assert_true(bounds_unit(&precisions[PRECISION_H], (arithmetic){.rounds_to_zero = true}) ==
                0x1p-10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(honest_arithmetic_is_within_bounds_that_are_not_slack),
        cmocka_unit_test(lost_precision_is_caught),
        cmocka_unit_test(exact_data_is_exact_in_any_order),
        cmocka_unit_test(exact_data_catches_a_dropped_term_at_any_length),
        cmocka_unit_test(a_bound_alone_would_miss_it),
        cmocka_unit_test(a_dropped_term_of_a_solve_is_caught),
        cmocka_unit_test(gamma_is_the_textbook_bound_and_stays_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
