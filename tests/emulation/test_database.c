/* Looking a device up, and finding the one that a user means. The entries are made up. */
#include "device_database.h"
#include "identity_choice.h"

#include "harness.h"

static const char *const owners[][4] = {
    {NULL, NULL, NULL, NULL},
    {"GPU", "NVIDIA", NULL, NULL},
    {"GPU", "NVIDIA", "SM8.9", NULL},
    {"GPU", "NVIDIA", "SM8.9", "GeForce RTX 4070"},
    {"GPU", "NVIDIA", "SM8.9", "GeForce RTX 4070 Ti"},
    {"GPU", "NVIDIA", "SM7.5", "RTX 2070 Super"},
    {"GPU", "NVIDIA", "SM7.5", "RTX 2070 SUPER"},
    {"GPU", "QUALCOMM", "OpenCL C 2.0 Adreno(TM) 640", "QUALCOMM Adreno(TM)"},
    {"GPU", "QUALCOMM", "OpenCL C 3.0 Adreno(TM) 730", "QUALCOMM Adreno(TM)"},
    {"CPU", "Intel", NULL, NULL},
    {"CPU", "Intel", NULL, "Core i7 CPU      920   "},
};

/* Each owner's block size is its position, counted from 1. It goes through JSON, as from a worker.
 */
static device_database *made_up(void) {
    g_autoptr(device_database) database = device_database_new();
    for (size_t i = 0; i < G_N_ELEMENTS(owners); i++)
        device_database_add(database,
                            identity_of(owners[i][0], owners[i][1], owners[i][2], owners[i][3]),
                            &(tuning_set){.kernel = kernel_find("TrsvRoutine"),
                                          .precision = &precisions[PRECISION_D],
                                          .values = {i + 1}});
    json_t *sent = device_database_to_json(database);
    device_database *received = device_database_from_json(sent);
    json_decref(sent);
    return received;
}

static size_t owner_for(identity who) {
    g_autoptr(device_database) database = made_up();
    return device_database_lookup(database, &who, kernel_find("TrsvRoutine"),
                                  &precisions[PRECISION_D])
        ->values[0];
}

TEST(a_device_gets_its_entry_or_the_nearest_default) {
    assert_int_equal(owner_for(identity_of("GPU", "NVIDIA", "SM8.9", "GeForce RTX 4070")), 4);
    assert_int_equal(owner_for(identity_of("GPU", "NVIDIA", "SM8.9", "GeForce RTX 4071")), 3);
    assert_int_equal(owner_for(identity_of("GPU", "NVIDIA", "SM9.0", "GeForce RTX 4070")), 2);
    assert_int_equal(owner_for(identity_of("GPU", "Intel", NULL, "Core i7 CPU      920")), 1);
}

static const char *answer_to(const char *text) {
    g_autoptr(device_database) database = made_up();
    g_autoptr(GArray) all = device_database_identities(database);
    g_autoptr(GError) error = NULL;
    const identity *found = identity_choose(all, text, &error);
    return found ? identity_title(found) : g_intern_string(error->message);
}

TEST(an_exact_name_wins_and_otherwise_a_part_that_fits_one) {
    static const char *const rows[][2] = {
        {"geforce rtx 4070", "NVIDIA SM8.9 GeForce RTX 4070"},
        {"RTX 4070", "NVIDIA SM8.9 GeForce RTX 4070"},
        {"rtx4070ti", "NVIDIA SM8.9 GeForce RTX 4070 Ti"},
        {"NVIDIA GeForce RTX 4070", "NVIDIA SM8.9 GeForce RTX 4070"},
        {" 4070  ti\n", "NVIDIA SM8.9 GeForce RTX 4070 Ti"},
        {"nvidia sm8.9 default", "NVIDIA SM8.9 default"},
        {"NVIDIA default", "NVIDIA default"},
        {"default", "default"},
        {"intel cpu default", "Intel CPU default"},
        {"adreno 730", "QUALCOMM OpenCL C 3.0 Adreno(TM) 730 QUALCOMM Adreno(TM)"},
        {"Core i7 CPU      920", "Intel Core i7 CPU 920"},
        {"RTX 2070 SUPER", "NVIDIA SM7.5 RTX 2070 SUPER"},
        {"NVIDIA SM7.5 RTX 2070 Super", "NVIDIA SM7.5 RTX 2070 Super"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_string_equal(answer_to(rows[i][0]), rows[i][1]);
}

TEST(an_ambiguous_or_unknown_name_gets_the_nearest) {
    assert_contains(answer_to("QUALCOMM Adreno(TM)"), "fits 2 devices");
    assert_contains(answer_to("4070"), "\n  NVIDIA SM8.9 GeForce RTX 4070 Ti");
    assert_contains(answer_to("rtx 2070 super"), "fits 2 devices");
    assert_contains(answer_to("Adreno 731"), "are:\n  QUALCOMM OpenCL C 3.0 Adreno(TM) 730");
}

TEST(a_card_without_an_entry_is_led_to_its_default) {
    static const char *const rows[][2] = {
        {"RTX 4090", "gets a default.\nBy its name that card is NVIDIA's SM8.9, whose default is "
                     "'NVIDIA SM8.9 default'.\n`nvidia-smi"},
        {"Tesla V100S-PCIE-32GB", "SM7.0, whose default is 'NVIDIA default'"},
        {"Quadro K620", "and else 'NVIDIA default':\n  SM8.9\n`nvidia-smi"},
        {"Xeon Gold 6230", "that card is 'Intel CPU default'"},
        {"Mali-G78", "that card is 'default'"},
        {"RTX 2070", "If you mean none of them, the database has no entry for it.\nBy its name"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_contains(answer_to(rows[i][0]), rows[i][1]);
}

TEST(another_model_of_the_series_is_taken_with_a_warning) {
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(identity));
    identity card = identity_of("GPU", "NVIDIA", "SM8.0", "A100-PCIE-40GB");
    g_array_append_val(all, card);
    assert_contains(identity_choice_doubt(all, "A10", identity_choose(all, "A10", NULL)), "SM8.6");
    assert_contains(identity_choice_doubt(all, "NVIDIA A100-PCIE-40GB", &card), "to the letter");
    assert_null(identity_choice_doubt(all, "A100", identity_choose(all, "A100", NULL)));
}

TEST(a_real_device_is_known_by_the_name_on_its_box) {
    assert_true(identity_name_fits("Intel(R) Arc(TM) A770 Graphics", "intel arc a770"));
    assert_true(identity_name_fits("NVIDIA GeForce RTX 4090", "NVIDIA RTX4090"));
    assert_false(identity_name_fits("NVIDIA GeForce RTX 4090", "RTX 4080"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_gets_its_entry_or_the_nearest_default),
        cmocka_unit_test(an_exact_name_wins_and_otherwise_a_part_that_fits_one),
        cmocka_unit_test(an_ambiguous_or_unknown_name_gets_the_nearest),
        cmocka_unit_test(a_card_without_an_entry_is_led_to_its_default),
        cmocka_unit_test(another_model_of_the_series_is_taken_with_a_warning),
        cmocka_unit_test(a_real_device_is_known_by_the_name_on_its_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
