/* A selection in which each device has tests of its own, as those of --defect and --failed. */
#pragma once

#include "report.h"
#include "target.h"

/* By positions in a target's lists, so that it holds for a baseline's target too. */
typedef struct {
    guint device;
    int emulated; /* or NOT_EMULATED */
} pick_place;

enum { NOT_EMULATED = -1 };

typedef struct {
    pick_place place;
    GPtrArray *tests;
    GHashTable *ids;
} picked_suite;

typedef struct {
    GArray *suites;        /* picked_suite */
    GPtrArray *tests;      /* those of all suites, after picks_finish */
    GPtrArray *properties; /* property: what the report is to say about the selection */
    GPtrArray *kept;       /* what the tests belong to, and point into */
} picks;

picks *picks_new(void);
void picks_free(picks *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(picks, picks_free)

/* Takes over what must live as long as the tests do, and returns it. */
void *picks_keep(picks *self, void *owned, GDestroyNotify release);

/* The test then runs there, once, whatever the device is exposed to. */
void picks_add(picks *self, pick_place place, test *which);

/* Adds a property, unless it is there. */
void picks_say(picks *self, const char *name, const char *sentence);

/* Brings suites and tests into order. Without any test, the first device gets an empty suite. */
void picks_finish(picks *self);

/* An array of pick_place: the devices that the options name. */
GArray *picks_named_places(const target *tested);

const device *picks_device(const target *tested, pick_place place);
const emulated_device *picks_emulated(const target *tested, pick_place place);

/* The tests and devices on which the defects that the target asks about can show. Unless the user
   `named_tier`, it raises the selection's to the one that has them. It adds the emulated devices to
   the target, and fails if nothing can be tried. */
picks *picks_of_defects(target *tested, selection *chosen, bool named_tier, GError **error);

/* The tests that were red in the report. `places` has an array of pick_place for each suite. */
picks *picks_of_report(const report *earlier, const GPtrArray *places, const target *tested,
                       const selection *chosen);
