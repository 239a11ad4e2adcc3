/* Which set an emitted file gives to which device, in each language. */
#include "source_file.h"

#include "emitted.h"

#define NV "cl_khr_fp64 cl_nv_device_attribute_query"
#define AMD "cl_amd_device_attribute_query"
#define HOSTILE "a\"b\\ ?\?/ */ \\u0022 @sets@ %s \xc3\xa9\nx"
#define FIFTY "A name of fifty characters, which is all that fits"
#define GPU "4"
#define SET(size) "XgemvFast 32 VW2=1 WGS2=" #size " WPT2=1\n"

/* The database's entries. Those with a size are cured with work-groups of that size. */
static const struct {
    const char *type, *vendor, *architecture, *name;
    size_t cure;
} entries[] = {
    {"GPU", "NVIDIA", "SM8.9", "Ill card", 1},
    {"GPU", "NVIDIA", "SM8.9", "Sound card"},
    {"GPU", "NVIDIA", "SM8.9", NULL, 2},
    {"GPU", "NVIDIA", "SM7.5", NULL},
    {"GPU", "NVIDIA", NULL, NULL, 3},
    {"GPU", "AMD", "Fiji", "Board", 4},
    {"GPU", "QUALCOMM", "OpenCL C 3.0 Adreno(TM) 730", NULL, 5},
    {"CPU", "Intel", NULL, FIFTY, 6},
    {"CPU", "Intel", NULL, NULL},
    {"GPU", "Acme", NULL, HOSTILE, 7},
    {NULL, NULL, NULL, NULL, 8},
};

/* As made_up_driver/driver.c takes them. */
static const struct {
    const char *answers[5], *overrides;
} devices[] = {
    {{GPU, "NVIDIA Corporation", NV, "Ill card", "89"}, SET(1)},
    {{GPU, "NVIDIA Corporation", NV, "Sound card", "89"}, ""},
    {{GPU, "NVIDIA Corporation", NV, "New card", "89"}, SET(2)},
    {{GPU, "NVIDIA Corporation", NV, "Ill card", "75"}, ""},
    {{GPU, "NVIDIA Corporation", NV, "New card", "90"}, SET(3)},
    {{GPU, "Advanced Micro Devices, Inc.", AMD, "gfx803", "Board"}, SET(4)},
    {{GPU, "QUALCOMM", "", "Adreno", "OpenCL C 3.0 Adreno(TM) 730"}, SET(5)},
    {{"2", "GenuineIntel", "", "pthread-" FIFTY " and more", ""}, SET(6)},
    {{"2", "Intel(R) Corporation", "", "Another", ""}, ""},
    {{GPU, "Acme", "", HOSTILE, ""}, SET(7)},
    {{"8", "NVIDIA", NV, "Ill card", "89"}, SET(8)},
};

/* The file for the first `cured` of the entries. */
static const char *file_in(const char *language, size_t cured) {
    g_autoptr(device_database) database = device_database_new();
    g_autoptr(GPtrArray) changes = g_ptr_array_new();
    set_change each[G_N_ELEMENTS(entries)];
    emulated_device named[G_N_ELEMENTS(entries)];
    void *owners[G_N_ELEMENTS(entries)];
    GPtrArray lists[G_N_ELEMENTS(entries)];
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        named[i].who = identity_of(entries[i].type, entries[i].vendor, entries[i].architecture,
                                   entries[i].name);
        owners[i] = &named[i];
        lists[i] = (GPtrArray){&owners[i], 1};
        tuning_set set = {kernel_find("XgemvFast"), {1, entries[i].cure, 1}};
        set.precision = &precisions[PRECISION_S];
        each[i] = (set_change){set, set, &lists[i]};
        device_database_add(database, named[i].who, &set);
        if (entries[i].cure && i < cured)
            g_ptr_array_add(changes, &each[i]);
    }
    g_auto(device_rows) table = device_rows_of(changes, database);
    g_autofree char *code = source_file(source_dialect_named(language, NULL),
                                        HOSTILE "\n\\u000a x\r y \\\n?\?/", &table);
    return g_intern_string(code);
}

static void assert_overrides(const char *const *command, bool any) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(GString) wanted = g_string_new(NULL);
    g_strv_builder_addv(builder, (const char **)command);
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(devices[i].answers); j++)
            g_strv_builder_add(builder, devices[i].answers[j]);
        g_string_append_printf(wanted, "%s.\n", any ? devices[i].overrides : "");
    }
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(finished) run = harness_run(WORDS("LC_ALL=C.UTF-8", "PYTHONDONTWRITEBYTECODE=1"),
                                          (const char *const *)words);
    assert_status(run, 0);
    assert_string_equal(run->out, wanted->str);
}

/* A file without any set must be valid too. */
#define FOR_EMPTY_AND_FULL(cured)                                                                  \
    for (size_t cured = 0; cured <= G_N_ELEMENTS(entries); cured += G_N_ELEMENTS(entries))

static void in_c(bool as_cxx) {
    FOR_EMPTY_AND_FULL(cured) {
        harness_write("workarounds.c", file_in("c", cured));
        assert_overrides(WORDS(emitted_link(as_cxx, HERE "/made_up_driver/driver.c", false)),
                         cured);
    }
}

TEST(the_file_in_c_finds_each_device_as_clblast_does) {
    in_c(false);
}

TEST(it_does_so_as_cxx_too) {
    in_c(true);
}

TEST(the_java_class_does_so) {
    FOR_EMPTY_AND_FULL(cured) {
        emitted_javac("classes",
                      WORDS(harness_write("CLBlastWorkarounds.java", file_in("java", cured)),
                            HERE "/made_up_driver/org/jocl/CL.java",
                            HERE "/made_up_driver/org/jocl/Pointer.java",
                            HERE "/made_up_driver/org/jocl/blast/CLBlast.java"));
        assert_overrides(
            WORDS(CONFORM_JAVA_HOME "/bin/java", "-cp", "classes:" JARS, "org.jocl.CL"), cured);
    }
}

TEST(the_python_module_does_so) {
    harness_require("python3");
    FOR_EMPTY_AND_FULL(cured) {
        harness_write("workarounds.py", file_in("python", cured));
        assert_overrides(WORDS("python3", HERE "/made_up_driver/driver.py"), cured);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_file_in_c_finds_each_device_as_clblast_does),
        cmocka_unit_test(it_does_so_as_cxx_too),
        cmocka_unit_test(the_java_class_does_so),
        cmocka_unit_test(the_python_module_does_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
