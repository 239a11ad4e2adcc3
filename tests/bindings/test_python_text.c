/* The Python that a case becomes, and the fields of case text that only some bindings take. */
#include "../../suite/bindings/python/functions.h"
#include "binding.h"
#include "case_text.h"

#include "harness.h"

static blas_case parsed(const char *text) {
    blas_case call;
    g_autoptr(GError) error = NULL;
    if (!case_parse(text, &call, &error))
        fail_msg("%s: %s", text, error->message);
    return call;
}

TEST(a_call_is_written_as_people_write_it) {
    static const char *const rows[][2] = {
        {"sscal n=3 alpha=2 x_offset=2 x_inc=2 arrays=views",
         "alpha=2,\n    x=x_flat[2:7:2],\n    queue"},
        {"sscal n=3 alpha=1 x_offset=2", "n=3,\n    x=x_flat,\n    x_offset=2,\n    queue"},
        {"cscal alpha=0.5-2i", "alpha=complex(0.5, -2),"},
        {"sger layout=row m=3 n=2", "a=a_flat[0:6].reshape(3, 2),"},
        {"sger layout=column m=3 n=2 arrays=fortran", "(3, 2), a_flat.dtype"},
        {"sger layout=column m=3 n=2 arrays=fortran", "strides=(4, 12))"},
        {"saxpybatched batch_count=3 break=short:alphas", "alphas=[1],"},
        {"sscal break=absent:x_buffer", "x=None,"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        blas_case call = parsed(rows[i][0]);
        g_autofree char *text = python_call_text(&call);
        assert_contains(text, rows[i][1]);
    }
}

#define ON_HOST " cblas fortran jniblas f2jblas java8blas java11blas vectorblas"

TEST(a_case_goes_only_to_the_bindings_that_can_express_it) {
    static const char *const rows[][2] = {
        {"saxpy n=0", "netlib" ON_HOST},
        {"saxpy n=2 y_inc=-3", "netlib" ON_HOST},
        {"sscal n=2 x_inc=2 arrays=views", "python"},
        {"isamax result=uint64", "python"},
        {"sgemv layout=column", "direct jni cxx netlib" ON_HOST},
        {"saxpy event=held", "direct jni cxx python"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        blas_case call = parsed(rows[i][0]);
        g_autofree char *text = case_format(&call);
        blas_case again = parsed(text);
        g_autoptr(GString) able = g_string_new(NULL);
        FOR_EACH_BINDING (id)
            if (!binding_cannot_express(bindings[id], &again))
                g_string_append_printf(able, "%s%s", able->len ? " " : "", binding_words[id]);
        assert_string_equal(able->str, rows[i][1]);
    }
}

TEST(a_field_that_does_not_apply_is_refused) {
    static const char *const rows[] = {"sscal x_inc=-1", "saxpy result=uint64",
                                       "saxpy arrays=fortran", "saxpy n=0 break=zero:x_inc"};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        blas_case call;
        g_autoptr(GError) error = NULL;
        assert_false(case_parse(rows[i], &call, &error));
        assert_non_null(error);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_is_written_as_people_write_it),
        cmocka_unit_test(a_case_goes_only_to_the_bindings_that_can_express_it),
        cmocka_unit_test(a_field_that_does_not_apply_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
