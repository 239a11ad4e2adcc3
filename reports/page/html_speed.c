/* The section of `bench`: for each function a plot of speed against size, and its table. */
#include "html_page.h"
#include "overview.h"

#include <math.h>
#include <string.h>

/* In the plot's own units. */
enum { WIDTH = 360, HEIGHT = 200, LEFT = 46, RIGHT = 350, TOP = 10, BOTTOM = 165 };

/* Both are logarithmic. */
typedef struct {
    double least, most;
    int start, end;
} axis;

typedef struct {
    const html_page *page;
    const GPtrArray *tests; /* test_result, each with its speed */
    axis size, speed;
} plot;

static const struct {
    const char *class, *title;
    size_t seconds;
} curves[] = {{"openblas", "OpenBLAS", offsetof(speed_record, openblas_seconds)},
              {"baseline", "baseline", offsetof(speed_record, baseline_seconds)},
              {"candidate", "CLBlast", offsetof(speed_record, seconds)}};

static double rate_on(const speed_record *record, size_t curve) {
    return speed_record_rate(
        record, *(const double *)(const void *)((const char *)record + curves[curve].seconds));
}

static void widen(axis *self, double value) {
    if (value <= 0)
        return;
    self->least = fmin(self->least, floor(log10(value) * 4) / 4 - 0.1);
    self->most = fmax(self->most, ceil(log10(value) * 4) / 4 + 0.1);
}

static double place(const axis *self, double value) {
    return self->start +
           (self->end - self->start) * (log10(value) - self->least) / (self->most - self->least);
}

/* At each power of ten, and if those are few also at its double and its half. */
static void put_ticks(const plot *self, const axis *which) {
    static const double steps[] = {1, 2, 5};
    size_t step_count = which->most - which->least < 2.5 ? G_N_ELEMENTS(steps) : 1;
    for (int power = (int)floor(which->least); power <= which->most; power++) {
        for (size_t i = 0; i < step_count; i++) {
            double value = steps[i] * pow(10, power), at = place(which, value);
            if (log10(value) < which->least || log10(value) > which->most)
                continue;
            if (which == &self->size)
                html_put(self->page,
                         "<path class=\"rule\" d=\"M%.0f %dV%d\"/><text x=\"%.0f\" y=\"%d\" "
                         "text-anchor=\"middle\">%g</text>\n",
                         at, TOP, BOTTOM, at, BOTTOM + 14, value);
            else
                html_put(self->page,
                         "<path class=\"rule\" d=\"M%d %.0fH%d\"/><text x=\"%d\" y=\"%.0f\" "
                         "text-anchor=\"end\">%g</text>\n",
                         LEFT, at, RIGHT, LEFT - 4, at + 4, value);
        }
    }
}

static void put_curve(const plot *self, size_t curve) {
    html_put(self->page, "<g class=\"%s\"><polyline points=\"", curves[curve].class);
    FOR_EACH_IN (const test_result, each, self->tests) {
        const speed_record *record = each->speed;
        if (record->on_curve && rate_on(record, curve) > 0)
            html_put(self->page, "%.0f,%.0f ", place(&self->size, record->size),
                     place(&self->speed, rate_on(record, curve)));
    }
    html_put(self->page, "\"/>\n");
    FOR_EACH_IN (const test_result, each, self->tests) {
        const speed_record *record = each->speed;
        if (rate_on(record, curve) <= 0)
            continue;
        html_put(self->page,
                 "<circle class=\"%s\" cx=\"%.0f\" cy=\"%.0f\" r=\"3\"><title>%s, %.3g %s",
                 record->on_curve ? "square" : "other", place(&self->size, record->size),
                 place(&self->speed, rate_on(record, curve)), curves[curve].title,
                 rate_on(record, curve), speed_record_unit(record));
        html_text(self->page, ": ", record->call, "</title></circle>\n");
    }
    html_put(self->page, "</g>\n");
}

static void put_plot(const html_page *page, const char *function, const GPtrArray *tests) {
    plot self = {.page = page,
                 .tests = tests,
                 .size = {.least = INFINITY, .most = -INFINITY, .start = LEFT, .end = RIGHT},
                 .speed = {.least = INFINITY, .most = -INFINITY, .start = BOTTOM, .end = TOP}};
    const speed_record *first = ((const test_result *)tests->pdata[0])->speed;
    widen(&self.speed, first->ceiling / 1e9);
    FOR_EACH_IN (const test_result, each, tests) {
        widen(&self.size, each->speed->size);
        for (size_t curve = 0; curve < G_N_ELEMENTS(curves); curve++)
            widen(&self.speed, rate_on(each->speed, curve));
    }
    html_put(page, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s of ", WIDTH, HEIGHT,
             speed_record_unit(first));
    html_text(page, "", function, " against size\">\n");
    put_ticks(&self, &self.size);
    put_ticks(&self, &self.speed);
    html_put(page, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s against size</text>\n",
             (LEFT + RIGHT) / 2, HEIGHT - 4, speed_record_unit(first));
    if (first->ceiling > 0)
        html_put(page, "<path class=\"ceiling\" d=\"M%d %.0fH%d\"/>\n", LEFT,
                 place(&self.speed, first->ceiling / 1e9), RIGHT);
    for (size_t curve = 0; curve < G_N_ELEMENTS(curves); curve++)
        put_curve(&self, curve);
    html_put(page, "</svg>\n");
}

static void put_table(const html_page *self, const GPtrArray *tests, int columns) {
    static const char *const tones[SPEED_CHANGE_COUNT] = {"", "", "good", "bad", "warn"},
                             *const remarks[SPEED_CHANGE_COUNT] = {"", "", "faster", "slower",
                                                                   "too noisy"};
    html_put(self, "<div class=\"scrolls\" tabindex=\"0\"><table><thead><tr><td></td>");
    for (int i = 0; i < columns; i++)
        html_put(self, "<th scope=\"col\">%s</th>", speed_column_titles[i]);
    html_put(self, "<td></td></tr></thead>\n<tbody>\n");
    FOR_EACH_IN (const test_result, each, tests) {
        const char *dot = strrchr(each->id, '.');
        html_put(self, "<tr class=\"%s\">", tones[each->speed->change]);
        html_text(self, "<th scope=\"row\" title=\"", each->speed->call, "\">");
        html_text(self, "", dot ? dot + 1 : each->id, "</th>");
        for (int column = 0; column < columns; column++) {
            g_autofree char *cell = speed_record_cell(each->speed, column);
            html_put(self, "<td>%s</td>", cell);
        }
        html_put(self, "<td>%s</td></tr>\n",
                 each->speed->at_threshold ? "at the threshold" : remarks[each->speed->change]);
        if (each->speed->cause) {
            html_put(self, "<tr><td></td><td class=\"cause\" colspan=\"%d\">", columns + 1);
            html_text(self, "The likely cause is ", each->speed->cause, ".</td></tr>\n");
        }
    }
    html_put(self, "</tbody></table></div>\n");
}

static int by_size(const void *a, const void *b) {
    double left = (*(test_result *const *)a)->speed->size,
           right = (*(test_result *const *)b)->speed->size;
    return (left > right) - (left < right);
}

static void put_function(const html_page *self, const suite_result *suite, GPtrArray *tests) {
    if (tests->len == 0)
        return;
    const char *function = html_cell_of(tests->pdata[0]).function;
    g_ptr_array_sort(tests, by_size);
    html_text(self, "<h3>", function, "");
    html_text(self, " on ", html_device_name(self, suite), "");
    html_put(self, "</h3>\n<div class=\"timing\">\n");
    put_plot(self, function, tests);
    put_table(self, tests,
              suite_property(suite, PROPERTY_BASELINE) ? SPEED_COLUMNS : SPEED_COLUMNS_ALONE);
    html_put(self, "</div>\n");
}

/* A function's tests follow each other. */
static void put_functions(const html_page *self, const suite_result *suite) {
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    FOR_EACH_IN (test_result, each, suite->results) {
        if (tests->len &&
            !g_str_equal(html_cell_of(each).function, html_cell_of(tests->pdata[0]).function)) {
            put_function(self, suite, tests);
            g_ptr_array_set_size(tests, 0);
        }
        if (each->speed)
            g_ptr_array_add(tests, each);
    }
    put_function(self, suite, tests);
}

void html_put_speed(const html_page *self) {
    html_put(self,
             "<section id=\"speed\">\n<h2>Speed</h2>\n<p><b class=\"candidate\">● CLBlast</b> "
             "<b class=\"openblas\">● OpenBLAS on the host</b> ");
    if (report_property(self->shown->after, PROPERTY_BASELINE))
        html_put(self, "<b class=\"baseline\">● the baseline</b> ");
    html_put(
        self,
        "<b>┄ the device's ceiling</b></p>\n<p class=\"hint\">Lines join the square calls, and "
        "hollow marks are other shapes. A call's size is the geometric mean of its extents. "
        "A ratio is CLBlast's time over the baseline's, with its 99%% interval.</p>\n");
    FOR_EACH_IN (const suite_result, suite, self->shown->after->suites) {
        g_autoptr(GPtrArray) remarks = speed_remarks(suite);
        for (guint j = 0; j < remarks->len; j++)
            html_text(self, "<p>", remarks->pdata[j], "</p>\n");
        put_functions(self, suite);
    }
    html_put(self, "</section>\n");
}
