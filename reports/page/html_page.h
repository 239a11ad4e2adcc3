/* What the parts of the web page share. */
#pragma once

#include "html.h"
#include "wording.h"

/* What the page says of a test: its verdict, or in a comparison its change. */
typedef struct {
    int value; /* the verdict or change_kind; negative if the state is neither */
    const char *title, *mark;
    const char *tone;    /* a class of page.css: "bad", "warn", "good" or "none" */
    const char *meaning; /* for the legend */
} html_state;

typedef struct {
    GString *html;
    const overview *whole;
    const comparison *shown;
    const html_state *states; /* the gravest first */
    guint state_count;
    GPtrArray *devices; /* suite_result: those of the later run, then any that only the other has */
} html_page;

html_page html_page_start(const overview *whole);
void html_page_clear(html_page *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(html_page, html_page_clear)

/* Its name in an address, such as "failed". */
const char *html_state_word(const html_page *self, const html_state *state);

/* Positions in `states` and in `devices`. */
guint html_state_position(const html_page *self, const change *test);
guint html_device_position(const html_page *self, const suite_result *device);

/* The device's name if the page has several, else NULL. */
const char *html_device_name(const html_page *self, const suite_result *device);

/* Where a test belongs in the grid. All three are empty for a test of no routine. */
typedef struct {
    const char *function, *routine, *precision;
} html_cell;
html_cell html_cell_of(const test_result *test);

/* Every %s is escaped, so that it cannot become markup. */
G_GNUC_PRINTF(2, 3) void html_put(const html_page *self, const char *format, ...);

/* For text from a report, between two pieces of markup. Puts nothing if `text` is NULL. */
void html_text(const html_page *self, const char *opening, const char *text, const char *closing);

/* A command that the keyboard can reach and copy. Puts nothing if it is NULL. */
void html_command(const html_page *self, const char *command);

/* An element's id and a link's fragment, such as "defect/ID"; interned. */
const char *html_anchor(const char *kind, const char *name);

/* Opens a finding and its title; html_finding_end lists its tests, which are changes. */
void html_finding_start(const html_page *self, const char *anchor, const char *tone,
                        const char *mark, const char *title, bool open);
void html_finding_end(const html_page *self, const char *anchor, const GPtrArray *tests);

/* The workaround and the release that fixes it, between two pieces of markup. */
void html_put_advice(const html_page *self, const defect_record *record, const char *opening,
                     const char *closing);

/* The parts, from the top. The findings that are known defects follow the others. */
void html_put_header(const html_page *self);
void html_put_findings(const html_page *self);
void html_put_defects(const html_page *self);
void html_put_speed(const html_page *self);
void html_put_calls(const html_page *self);
void html_put_data(const html_page *self);

/* What follows the header in place of those, for `--as-device all`. */
void html_put_all_devices(const html_page *self);
