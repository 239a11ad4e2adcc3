/* The report as JSON, for assets/data.js. */
#include "binding.h"
#include "device_table.h"
#include "html_page.h"
#include "tested_library.h"

#include <jansson.h>

/* Texts repeat, so a test has their positions in one array. */
typedef struct {
    json_t *texts;
    GHashTable *positions;
} text_pool;

static json_t *clean(const char *text) {
    g_autofree char *printable = report_printable(text_or(text, ""));
    return json_string(printable);
}

static int pooled(const text_pool *self, const char *text) {
    text = text_or(text, "");
    if (!g_hash_table_contains(self->positions, text)) {
        g_hash_table_insert(self->positions, g_strdup(text),
                            GSIZE_TO_POINTER(json_array_size(self->texts)));
        json_array_append_new(self->texts, clean(text));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(self->positions, text));
}

static const struct {
    int column;
    const char *title;
} speed_figures[] = {
    {SPEED_OF_RATIO, "times as long"},      {SPEED_OF_TIME, "time"},
    {SPEED_OF_BASELINE, "baseline's time"}, {SPEED_OF_HOST, "until it returns"},
    {SPEED_OF_FIRST, "first call"},         {SPEED_OF_RATE, "speed"},
    {SPEED_OF_CEILING, "of the ceiling"},   {SPEED_OF_OPENBLAS, "OpenBLAS's speed"},
};

static json_t *speed_fields(const change *test) {
    const speed_record *record = test->after->speed;
    json_t *figures = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(speed_figures); i++) {
        int column = speed_figures[i].column;
        const char *text = interned(speed_record_cell(record, column));
        if (column == SPEED_OF_OPENBLAS && record->openblas_seconds > 0)
            text = phrase("%s %s", text, speed_record_unit(record));
        if (column < SPEED_COLUMNS_ALONE || record->change != SPEED_NOT_COMPARED)
            json_object_set_new(figures, speed_figures[i].title, clean(text));
    }
    return json_pack("{so sf s{sf sb ss sf sf sf sf}}", "figures", figures, "weight",
                     html_ratio_of(test), "speed", "size", record->size, "square", record->on_curve,
                     "unit", speed_record_unit(record), "ceiling", record->ceiling / 1e9,
                     "candidate", speed_record_rate(record, record->seconds), "baseline",
                     speed_record_rate(record, record->baseline_seconds), "openblas",
                     speed_record_rate(record, record->openblas_seconds));
}

static const char *time_text(double seconds) {
    return seconds > 0 ? interned(speed_time_text(seconds)) : "-";
}

static json_t *watch_fields(const call_record *record, const call_record *total) {
    return json_pack("{s{ss ss ss ss ss} sf so}", "figures", "calls", phrase("%.0f", record->calls),
                     "checked", phrase("%.0f", record->checked), "time of all",
                     time_text(record->seconds), "share", watch_share(record, total), "compiling",
                     time_text(record->compiling), "weight", record->seconds, "unchecked",
                     clean(record->why_unchecked));
}

/* The order is that in which data.js unpacks it. */
static json_t *test_row(const html_page *self, const text_pool *pool, const change *each,
                        const call_record *watched) {
    const test_result *test = change_test(each), *now = each->after;
    const function *called = html_function_of(test);
    g_autofree char *how =
        self->shown->before && each->kind != CHANGE_NONE ? change_describe(each) : NULL;
    /* Only a right call is timed, so a slower one is not wrong. */
    bool wrong = now && !now->speed && result_is_spoilt(now);
    json_t *failures = json_array();
    FOR_EACH_IN (const test_failure, one, test->failures)
        json_array_append_new(failures,
                              json_pack("[i[iii]]", (int)one->cases->len, pooled(pool, one->defect),
                                        pooled(pool, one->replay), pooled(pool, one->text)));
    return json_pack("[[iiiiiii]iiiiffoo*]", pooled(pool, test->id),
                     pooled(pool, html_test_name(test)), pooled(pool, called ? called->name : NULL),
                     pooled(pool, each->cause), pooled(pool, how), pooled(pool, test->replay),
                     pooled(pool, test->text), (int)(html_state_of(self, each) - html_states),
                     (int)html_device_position(self, each->suite), wrong, (int)test->same,
                     now ? now->error_fraction : 0, each->before ? each->before->error_fraction : 0,
                     failures,
                     now && now->speed ? speed_fields(each)
                     : test->watched   ? watch_fields(test->watched, watched)
                                       : NULL);
}

static json_t *device_row(const html_page *self, const suite_result *suite,
                          const device_table *table) {
    const char *result = NULL;
    for (guint i = 0; table && i < table->rows->len; i++)
        if (g_array_index(table->rows, table_row, i).suite == suite)
            result = cell_state_phrases[table_row_state(table,
                                                        &g_array_index(table->rows, table_row, i))];
    json_t *met = json_array();
    FOR_EACH_IN (const property, each, suite->properties)
        if (g_str_equal(each->name, PROPERTY_KERNEL_MET))
            json_array_append_new(met, clean(each->value));
    return json_pack("{so so so so so}", "name", clean(html_device_name(self, suite)), "result",
                     clean(result), "workaround",
                     clean(suite_property(suite, PROPERTY_WORKAROUND_COMMAND)), "kinds",
                     clean(suite_property(suite, PROPERTY_KERNEL_KINDS)), "met", met);
}

#define APPEND(key, value) json_array_append_new(json_object_get(data, key), value)

void html_put_data(const html_page *self) {
    const report *now = self->shown->after;
    g_autoptr(GHashTable) positions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    text_pool pool = {json_array(), positions};
    call_record watched = watch_totals(now->suites->pdata[0]);
    g_auto(device_table) table = device_table_of(now);
    json_t *data =
        json_pack("{so so so s[] s[] s[] s[] s[] s[] s[]}", "texts", pool.texts, "idle",
                  clean(interned(untested_kernels(now))), "kind",
                  clean(self->sweep ? "sweep" : report_property(now, PROPERTY_COMMAND)), "states",
                  "bindings", "functions", "devices", "tests", "remarks", "concerns");
    json_object_set_new(data, "library", clean(suite_library(now->suites->pdata[0]).kind->title));
    json_object_set_new(data, "deviceWord", clean(report_device_word(now)));
    for (const html_state *each = html_states; each < html_states + HTML_STATE_COUNT; each++)
        APPEND("states", json_pack("{ss ss* ss ss ss ss}", "word", each->word, "also", each->also,
                                   "title", each->title, "mark", each->mark, "tone", each->tone,
                                   "meaning", each->meaning));
    FOR_EACH_BINDING (id)
        APPEND("bindings", json_pack("[ss]", bindings[id]->name, bindings[id]->title));
    FOR_EACH (const function, each, function_whole_table())
        if (each->precision)
            APPEND("functions", json_pack("[s{ss ss}]", each->name, "routine", each->family,
                                          "precision", each->precision->letter));
    FOR_EACH_IN (const suite_result, suite, self->devices) {
        APPEND("devices", device_row(self, suite, self->sweep ? &table : NULL));
        g_autoptr(GPtrArray) remarks = speed_remarks(suite);
        FOR_EACH_IN (const char, each, remarks)
            APPEND("remarks", clean(each));
    }
    APPEND("remarks", clean(watch_compiling(&watched)));
    FOR_EACH_IN (const shown_defect, each, self->whole->defects)
        APPEND("concerns",
               json_pack("[oo]", clean(each->record->id), clean(each->record->concerns)));
    FOR_EACH_IN (const change, each, self->shown->changes)
        APPEND("tests", test_row(self, &pool, each, &watched));
    g_autofree char *text = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(4));
    json_decref(data);
    /* Only "<" can end a script element. */
    g_auto(GStrv) pieces = g_strsplit(text, "<", -1);
    g_autofree char *safe = g_strjoinv("\\u003c", pieces);
    g_string_append_printf(self->html,
                           "<script id=\"data\" type=\"application/json\">%s</script>\n", safe);
}
