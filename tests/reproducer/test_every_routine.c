/* The programs for every routine compile, and find a sound library right. */
#include "case_text.h"
#include "class_path.h"
#include "folder.h"
#include "java_class.h"

#include "programs.h"

#include <string.h>

enum { ROWS_IN_RELEASED_JAR = 61 };

static size_t size_for(parameter_kind kind) {
    switch (kind) {
    case SIZE_M:
    case HEIGHT:
        return 4;
    case SIZE_N:
    case WIDTH:
        return 3;
    case SIZE_K:
    case KERNEL_H:
    case CHANNELS:
    case NUM_KERNELS:
    case BATCH_COUNT:
        return 2;
    default:
        return 1;
    }
}

/* Sizes, offsets and steps differ from each other, so that two swapped arguments show. Vectors of
   searches and triangular routines stay contiguous, since released libraries have defects there. */
static char *case_for(const function *called) {
    blas_case call = case_smallest(called);
    bool plain = called->operands[0]->kind == INDEX || routine_parameter(called->routine, DIAGONAL);
    call.data = called->operands[0]->kind == INDEX ? DATA_EXACT : DATA_FRACTIONS;
    for (const argument *field = called->fields; field < called->fields + called->field_count;
         field++) {
        if (field->part == PART_SCALAR)
            case_set_scalar(&call, field, field->parameter->kind == ALPHA ? CMPLX(1.5, -1) : -2);
        else if (field->type == ARGUMENT_SIZE && field->part == PART_SETTING)
            *case_slot(&call, field) = size_for(field->parameter->kind);
        else if (field->type == ARGUMENT_SIZE && !(plain && field->parameter->kind == VECTOR))
            *case_slot(&call, field) = field->operand + (field->part == PART_OFFSET ? 5 : 1);
    }
    return case_format(&call);
}

static java_class *joclblast_class(void) {
    g_autoptr(class_path) files = class_path_new();
    g_auto(GStrv) jars = folder_list(CONFORM_HOME "/jars", NULL);
    for (char **jar = jars; *jar; jar++)
        assert_true(class_path_add(files, *jar, NULL));
    const resource *found = class_path_match(files, "org/jocl/blast/CLBlast.class");
    assert_non_null(found);
    g_autoptr(GBytes) bytes = resource_read(found, NULL);
    return java_class_parse(bytes);
}

static bool has_method(const java_class *blast, const function *called) {
    g_autofree char *name = g_strconcat(called->symbol, "Native", NULL);
    return g_ptr_array_find_with_equal_func(blast->native_methods, name, g_str_equal, NULL);
}

/* The first precision of each row. With `blast`, a row that is newer than that class is left out;
   api.jni.library.signatures reports it. */
static GStrv every_routine(const java_class *blast) {
    GPtrArray *cases = g_ptr_array_new();
    const routine *latest = NULL;
    size_t unbound = 0;
    for (size_t i = 0; i < function_count(); i++) {
        const function *each = function_at(i);
        if (!each->routine || each->routine == latest)
            continue;
        latest = each->routine;
        if (!blast || has_method(blast, each))
            g_ptr_array_add(cases, case_for(each));
        else
            unbound++;
    }
    assert_int_equal(cases->len + unbound, routine_count);
    assert_true(cases->len >= ROWS_IN_RELEASED_JAR);
    g_ptr_array_add(cases, NULL);
    return (GStrv)g_ptr_array_free(cases, false);
}

static void check_every_routine(language which) {
    g_autoptr(java_class) blast = which == IN_JAVA && harness_has_java() ? joclblast_class() : NULL;
    g_auto(GStrv) cases = every_routine(blast);
    programs_build(which, (const char *const *)cases);
    unsigned wrong = 0;
    for (char **text = cases; *text; text++) {
        g_autoptr(finished) run = programs_run(which, *text, NULL, NULL, NULL);
        const char *status = strstr(run->out, "status: expected 0, actual 0\n");
        bool judged = status && strstr(strchr(status, '\n'), ": expected ");
        if (run->status == 0 && (judged || strstr(run->out, "CLBlastNotImplemented")))
            continue;
        print_error("%s: exit status %d\n%s%s", *text, run->status, run->out, run->err);
        wrong++;
    }
    assert_int_equal(wrong, 0);
}

TEST(in_c) {
    check_every_routine(IN_C);
}

TEST(in_java) {
    check_every_routine(IN_JAVA);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(in_c), cmocka_unit_test(in_java)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
