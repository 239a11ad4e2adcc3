/* In every routine and precision, the standard tier's special data passes a sound library, and
   fails one that mishandles that data. */
#include "case_builder.h"
#include "scaling.h"

#include "plan.h"
#include "simulated_library.h"

enum { SEEDS = 2 };

/* Larger cases are there for the kernels that they choose, and the simulation has none. */
enum { MOST_ELEMENTS = 12000 };

static GArray *cases_of(const function *called, const char *name, uint32_t seed) {
    const aspect *wanted = data_aspects;
    while (!g_str_equal(wanted->name, name))
        wanted++;
    g_autofree char *id = g_strconcat("numeric.direct.", called->name, ".", name, NULL);
    GArray *cases =
        plan_cases(&(test){.id = id, .function = called, .aspect = wanted}, TIER_STANDARD, seed);
    for (guint i = cases->len; i-- > 0;)
        if (storage_total_elements(&g_array_index(cases, blas_case, i)) > MOST_ELEMENTS)
            g_array_remove_index(cases, i);
    return cases;
}

#define FOR_EACH_CASE(call, cases)                                                                 \
    for (const blas_case *call = (const blas_case *)(cases)->data;                                 \
         call < (const blas_case *)(cases)->data + (cases)->len; call++)

static double flushed(double value, const precision *type) {
    return fabs(value) < ldexp(1, precision_min_exponent(type)) ? 0 : value;
}

static double complex flushed_scalar(double complex value, const precision *type) {
    return CMPLX(flushed(creal(value), type), flushed(cimag(value), type));
}

static void assert_passes(const function *called, const char *name, arithmetic kind,
                          library_fault behaviour) {
    g_autoptr(GArray) cases = cases_of(called, name, SEEDS);
    FOR_EACH_CASE(call, cases) {
        g_autoptr(device) on = device_new(*call, kind);
        simulated_call(on, behaviour);
        assert_faults(on, 0);
    }
}

TEST(a_sound_library_passes) {
    static const char *const names[] = {"zeros",     "ties",       "infinity",
                                        "denormals", "magnitudes", "shared"};
    FOR_EACH_COMPUTING(called)
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_passes(called, names[i], (arithmetic){0}, (library_fault){0});
}

TEST(a_device_that_says_so_may_flush_denormals) {
    const arithmetic flushes = {.flushes_denormals = true};
    FOR_EACH_COMPUTING(called) {
        blas_case smallest = case_smallest(called);
        /* Moving a number is no arithmetic. */
        if (called->routine->terms(&smallest) == 0)
            continue;
        assert_passes(called, "denormals", flushes,
                      (library_fault){.input = flushed, .result = flushed});
        for (parameter_kind which = ALPHA; which <= BETA; which++)
            if (routine_parameter(called->routine, which))
                assert_passes(called, "magnitudes", flushes,
                              (library_fault){.scalar = flushed_scalar,
                                              .which_scalar = which,
                                              .result = flushed});
    }
}

/* The fault is at work only in the cases that meet `when`, which may be NULL. */
typedef bool trigger(const device *on, size_t operand);

static bool is_caught(const GArray *cases, library_fault fault, trigger *when, size_t operand) {
    FOR_EACH_CASE(call, cases) {
        if (call->data_in && fault.operand && call->data_in != fault.operand)
            continue;
        g_autoptr(device) on = device_new(*call, (arithmetic){0});
        if (when && !when(on, operand))
            continue;
        simulated_call(on, fault);
        if (device_judge(on, true))
            return true;
    }
    return false;
}

static void assert_caught(const function *called, const char *name, const char *what,
                          library_fault fault, trigger *when, size_t operand) {
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(GArray) cases = cases_of(called, name, seed);
        if (!is_caught(cases, fault, when, operand))
            fail_msg("%s.%s misses '%s' (operand %zu) with seed %u", called->name, name, what,
                     operand, seed);
    }
}

static bool searches(const function *called) {
    return reference_for(called)->rule == RULE_POSITION;
}

/* An operand with data of its own: not a flag, nor one of the few numbers of ROTG and ROTMG. */
static bool holds_data(const function *called, size_t operand) {
    return called->operands[operand]->role & IN && called->operands[operand]->codes != 'S';
}

static bool is_solved_triangle(const function *called, size_t operand) {
    return reference_for(called)->rule == RULE_SOLVE && operand == 0;
}

static bool is_all_zero(const device *on, size_t operand) {
    bool zero = true;
    for (storage_cursor at = {0}; storage_next(&on->problem->operands[operand].storage, &at);)
        zero &= device_read(on, operand, (ptrdiff_t)at.index) == 0;
    return zero;
}

static double not_a_number(G_GNUC_UNUSED double value, G_GNUC_UNUSED const precision *type) {
    return NAN;
}

static double without_sign_of_zero(double value, G_GNUC_UNUSED const precision *type) {
    return value == 0 ? 0 : value;
}

TEST(a_fault_on_zeros_is_caught) {
    FOR_EACH_COMPUTING(called) {
        for (size_t i = 0; i < called->operand_count; i++)
            if (holds_data(called, i) && !searches(called) && !is_solved_triangle(called, i))
                assert_caught(called, "zeros", "NaN from a zero operand",
                              (library_fault){.result = not_a_number}, is_all_zero, i);
        blas_case smallest = case_smallest(called);
        if (called->routine->terms(&smallest) == 0)
            assert_caught(called, "zeros", "-0 becomes 0",
                          (library_fault){.result = without_sign_of_zero}, NULL, 0);
    }
}

static bool has_infinity_at(const device *on, size_t operand, bool last) {
    storage_cursor at = {0};
    size_t index = 0;
    for (bool first = true;
         (first || last) && storage_next(&on->problem->operands[operand].storage, &at);
         first = false)
        index = at.index;
    return isinf(element_magnitude(device_read(on, operand, (ptrdiff_t)index)));
}

static bool starts_with_infinity(const device *on, size_t operand) {
    return has_infinity_at(on, operand, false) && !has_infinity_at(on, operand, true);
}

static bool ends_in_infinity(const device *on, size_t operand) {
    return has_infinity_at(on, operand, true) && !has_infinity_at(on, operand, false);
}

static bool has_neither_end_infinite(const device *on, size_t operand) {
    return !has_infinity_at(on, operand, true) && !has_infinity_at(on, operand, false);
}

static double without_infinity(double value, G_GNUC_UNUSED const precision *type) {
    return isinf(value) ? 0 : value;
}

static double without_negative_infinity(double value, const precision *type) {
    return value < 0 ? without_infinity(value, type) : value;
}

static double without_positive_infinity(double value, const precision *type) {
    return value > 0 ? without_infinity(value, type) : value;
}

static double infinity_as_nan(double value, G_GNUC_UNUSED const precision *type) {
    return isinf(value) ? NAN : value;
}

static double saturated(double value, const precision *type) {
    return isfinite(value) ? value : copysign(ldexp(1, type->max_exponent - 1), value);
}

TEST(a_lost_infinity_is_caught) {
    trigger *const places[] = {starts_with_infinity, ends_in_infinity, has_neither_end_infinite};
    FOR_EACH_COMPUTING(called) {
        for (size_t i = 0; i < called->operand_count; i++) {
            if (!holds_data(called, i) || is_solved_triangle(called, i))
                continue;
            library_fault fault = {.operand = called->operands[i], .input = without_infinity};
            if (searches(called)) {
                assert_caught(called, "infinity", "infinity read as 0", fault, NULL, i);
                continue;
            }
            for (size_t place = 0; place < G_N_ELEMENTS(places); place++)
                assert_caught(called, "infinity", "infinity at one place read as 0", fault,
                              places[place], i);
            fault.input = without_negative_infinity;
            assert_caught(called, "infinity", "-infinity read as 0", fault, NULL, i);
            fault.input = without_positive_infinity;
            assert_caught(called, "infinity", "+infinity read as 0", fault, NULL, i);
            fault = (library_fault){.operand = called->operands[i], .result = saturated};
            assert_caught(called, "infinity", "results saturate", fault, NULL, i);
            fault.result = infinity_as_nan;
            if (called->precision->components == 1 && reference_for(called)->rule != RULE_SOLVE &&
                !g_str_equal(called->family, "rotm"))
                assert_caught(called, "infinity", "NaN for infinity", fault, NULL, i);
        }
    }
}

static size_t count_factors(const function *called) {
    blas_case smallest = case_smallest(called);
    g_autoptr(problem) task = problem_new(&smallest, (arithmetic){0}, 1);
    size_t factors = 0;
    for (size_t i = 0; i < called->operand_count; i++)
        factors += scaling_is_factor(task, i);
    return factors;
}

TEST(flushed_denormals_are_caught) {
    FOR_EACH_COMPUTING(called) {
        if (reference_for(called)->rule == RULE_ROTATION)
            continue;
        if (!searches(called))
            assert_caught(called, "denormals", "results flushed",
                          (library_fault){.result = flushed}, NULL, 0);
        /* The square of a denormal is 0 on any device. */
        bool squares = count_factors(called) < (size_t)reference_for(called)->factors;
        for (size_t i = 0; i < called->operand_count; i++)
            if (holds_data(called, i) && !is_solved_triangle(called, i) &&
                !(squares && called->operands[i]->role == IN))
                assert_caught(called, "denormals", "inputs flushed",
                              (library_fault){.operand = called->operands[i], .input = flushed},
                              NULL, i);
    }
}

static double complex small_is_zero(double complex value, const precision *type) {
    return element_magnitude(value) < ldexp(1, 8 - type->max_exponent) ? 0 : value;
}

static double complex small_negative_is_zero(double complex value, const precision *type) {
    return creal(value) < 0 ? small_is_zero(value, type) : value;
}

static double complex large_is_clamped(double complex value, const precision *type) {
    return element_magnitude(value) > ldexp(1, type->max_exponent - 8) ? value / 4 : value;
}

static double complex nearly_one_is_one(double complex value, const precision *type) {
    return element_magnitude(value - 1) < ldexp(2, -type->mantissa_bits / 2) ? 1 : value;
}

static double complex small_part_is_dropped(double complex value,
                                            G_GNUC_UNUSED const precision *type) {
    return fabs(cimag(value)) < fabs(creal(value)) / 1000 ? creal(value) : value;
}

static double complex small_real_part_is_zero(double complex value, const precision *type) {
    return small_is_zero(creal(value), type) == 0 && fabs(cimag(value)) > 0.1 ? 0 : value;
}

TEST(a_fault_at_some_magnitude_of_a_scalar_is_caught) {
    static const struct {
        const char *what;
        double complex (*change)(double complex, const precision *);
        size_t components;
    } rows[] = {
        {"a denormal is 0", flushed_scalar, 1},
        {"a small one is 0", small_is_zero, 1},
        {"a small negative one is 0", small_negative_is_zero, 1},
        {"a large one is clamped", large_is_clamped, 1},
        {"nearly 1 is 1", nearly_one_is_one, 1},
        {"a small imaginary part is dropped", small_part_is_dropped, 2},
        {"only the real part is compared with 0", small_real_part_is_zero, 2},
    };
    FOR_EACH_COMPUTING(called)
    FOR_EACH_FIELD (field, called)
        for (size_t i = 0; field->part == PART_SCALAR && i < G_N_ELEMENTS(rows); i++)
            if (function_scalar_components(called, field) >= rows[i].components)
                assert_caught(called, "magnitudes", rows[i].what,
                              (library_fault){.scalar = rows[i].change,
                                              .which_scalar = field->parameter->kind},
                              NULL, field->parameter->kind == BETA);
}

TEST(each_search_meets_ties_of_which_the_first_element_is_none) {
    FOR_EACH_COMPUTING(called) {
        g_autoptr(GArray) cases = cases_of(called, "ties", 1);
        assert_int_equal(cases->len > 0, searches(called));
        FOR_EACH_CASE(call, cases) {
            g_autoptr(device) on = device_new(*call, (arithmetic){0});
            size_t length = call->setting[SIZE_N], tied = 0;
            for (size_t i = 0; i < length; i++)
                tied += judge_accepts_position(on->problem, i);
            assert_in_range(tied, 2, 3);
            assert_int_equal(judge_accepts_position(on->problem, 0),
                             call->data_at == 0 || length == 2);
        }
    }
}

static bool is_same_operand(const blas_case *call, size_t first, size_t second) {
    storage a = storage_of(call, first), b = storage_of(call, second);
    return a.offset == b.offset &&
           (a.parameter->kind != b.parameter->kind ||
            (a.step == b.step && (a.rows == b.rows || a.parameter->kind == ARRAY)));
}

TEST(any_two_operands_share_a_buffer_and_any_two_inputs_are_the_same) {
    FOR_EACH_COMPUTING(called) {
        g_autoptr(GArray) cases = cases_of(called, "shared", 1);
        for (size_t i = 0; !searches(called) && i < called->operand_count; i++) {
            for (size_t j = 0; j < i; j++) {
                bool shared = false, same = false;
                FOR_EACH_CASE(call, cases) {
                    bool pair = call->shared == (1U << i | 1U << j);
                    shared |= pair;
                    same |= pair && is_same_operand(call, i, j);
                }
                assert_true(shared);
                assert_int_equal(same, called->operands[i]->role == IN &&
                                           called->operands[j]->role == IN);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_library_passes),
        cmocka_unit_test(a_device_that_says_so_may_flush_denormals),
        cmocka_unit_test(a_fault_on_zeros_is_caught),
        cmocka_unit_test(a_lost_infinity_is_caught),
        cmocka_unit_test(flushed_denormals_are_caught),
        cmocka_unit_test(a_fault_at_some_magnitude_of_a_scalar_is_caught),
        cmocka_unit_test(each_search_meets_ties_of_which_the_first_element_is_none),
        cmocka_unit_test(any_two_operands_share_a_buffer_and_any_two_inputs_are_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
