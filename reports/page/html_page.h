/* What the parts of the web page share. */
#pragma once

#include "function.h"
#include "html.h"
#include "wording.h"

typedef struct {
    GString *html;
    const overview *whole;
    const comparison *shown;
    bool sweep;         /* of `--as-device all` */
    GPtrArray *devices; /* suite_result: those of the later run, then any that only the other has */
} html_page;

/* What the page says of a test: its verdict, or in a comparison its change. */
typedef struct {
    const char *word; /* in an address */
    const char *also; /* the wider word that finds it too, or NULL */
    const char *title, *mark;
    const char *tone;    /* a class of page.css: "bad", "warn", "good" or "none" */
    const char *meaning; /* for the legend */
    const char *heading; /* above its findings; NULL if it is no news */
} html_state;

/* The gravest first. It has the word of each verdict and change, and eight of its own. */
enum { HTML_STATE_COUNT = VERDICT_COUNT + CHANGE_COUNT + 8 };
extern const html_state html_states[];
const html_state *html_state_of(const html_page *self, const change *test);

/* Tests with one cause, or a listed defect. Strings are interned or the report's. */
typedef struct {
    int order; /* the same for all under one heading */
    const char *heading, *heading_id, *tone, *mark, *title;
    bool folded; /* its heading starts closed */
    bool past;   /* it is what the baseline's run found, and this one did not */
    GPtrArray *anchors, *tests;
    const defect_record *known;
    const shown_defect *listed; /* if it is the one entry of a defect that this library has */
    const test_result *speaker; /* with the text and commands of its cause, or NULL */
} html_finding;

/* An array of html_finding, as a reader is to meet them. */
GPtrArray *html_findings_of(const html_page *self);

guint html_device_position(const html_page *self, const suite_result *device);
const char *html_device_name(const html_page *self, const suite_result *device);

/* Its call if it was watched or timed, else its id. */
const char *html_test_name(const test_result *test);

/* The function that a test is about, if it has a precision; else NULL. */
const function *html_function_of(const test_result *test);

/* How many times as long the call takes as in the baseline; 0 if that is not known. */
double html_ratio_of(const change *test);

/* Every %s is escaped, so that it cannot become markup. */
G_GNUC_PRINTF(2, 3) void html_put(const html_page *self, const char *format, ...);

/* For text from a report, between two pieces of markup. Puts nothing if `text` is NULL. */
void html_text(const html_page *self, const char *opening, const char *text, const char *closing);

/* An element's id and a link's fragment, such as "defect/ID"; interned. */
const char *html_anchor(const char *kind, const char *name);

void html_put_header(const html_page *self);
void html_put_findings(const html_page *self);
void html_put_data(const html_page *self);
