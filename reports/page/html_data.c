/* The tests as JSON, for assets/data.js. */
#include "binding.h"
#include "comparison.h"
#include "html_page.h"

#include <jansson.h>

static json_t *clean_string(const char *text) {
    g_autofree char *clean = report_printable(text_or(text, ""));
    return json_string(clean);
}

/* A test that went wrong in one way has that in its own text and command. */
static json_t *failure_rows(const test_result *test) {
    json_t *rows = json_array();
    for (guint i = 0; test->failures->len > 1 && i < test->failures->len; i++) {
        const test_failure *each = test->failures->pdata[i];
        json_array_append_new(rows,
                              json_pack("[oioo]", clean_string(each->defect), (int)each->cases->len,
                                        clean_string(each->replay), clean_string(each->text)));
    }
    return rows;
}

/* The order is that in which data.js unpacks it. */
static json_t *test_row(const html_page *self, const change *each) {
    const test_result *test = change_test(each);
    html_cell cell = html_cell_of(test);
    g_autofree char *how =
        self->shown->before && each->kind != CHANGE_NONE ? change_describe(each) : NULL;
    return json_pack("[oiissffoooooo]", clean_string(test->id),
                     (int)html_state_position(self, each),
                     (int)html_device_position(self, each->suite), cell.routine, cell.precision,
                     each->after ? each->after->error_fraction : 0,
                     each->before ? each->before->error_fraction : 0, clean_string(each->cause),
                     clean_string(test->defects), clean_string(how), clean_string(test->replay),
                     clean_string(test->text), failure_rows(test));
}

static json_t *binding_rows(void) {
    json_t *rows = json_array();
    FOR_EACH_BINDING (id)
        json_array_append_new(
            rows, json_pack("{ss ss}", "name", bindings[id]->name, "title", bindings[id]->title));
    return rows;
}

void html_put_data(const html_page *self) {
    json_t *states = json_array(), *devices = json_array(), *tests = json_array();
    for (const html_state *each = self->states; each < self->states + self->state_count; each++)
        json_array_append_new(states,
                              json_pack("{ss ss ss ss ss}", "word", html_state_word(self, each),
                                        "title", each->title, "mark", each->mark, "tone",
                                        each->tone, "meaning", each->meaning));
    FOR_EACH_IN (const suite_result, one, self->devices)
        json_array_append_new(devices, clean_string(one->name));
    FOR_EACH_IN (const change, each, self->shown->changes)
        json_array_append_new(tests, test_row(self, each));
    json_t *data = json_pack("{so so so so}", "states", states, "bindings", binding_rows(),
                             "devices", devices, "tests", tests);
    g_autofree char *text = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(3));
    json_decref(data);
    /* Only "<" can end a script element. */
    g_auto(GStrv) pieces = g_strsplit(text, "<", -1);
    g_autofree char *safe = g_strjoinv("\\u003c", pieces);
    g_string_append_printf(self->html,
                           "<script id=\"data\" type=\"application/json\">%s</script>\n", safe);
}
