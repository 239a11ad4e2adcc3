/* Each driver that the ICD loader finds. It drops a bad one without a word. */
#include "stages.h"

#include "advice.h"
#include "dll_search.h"
#include "driver_list.h"
#include "host_library.h"
#include "links.h"
#include "system.h"
#include "workspace.h"

const char *drivers_redirection(void) {
    return NULL;
}

/* False if it kills the process that loads it. */
static bool try_driver(examination *self, const listed_driver *which) {
    const char *fix = phrase("Install the driver again, or %s.", which->removal);
    if (!host_library_find(which->library, NULL, NULL)) {
        stage_notice(
            self->stage, "icd-library-missing",
            phrase("%s names %s, which is not there", which->source, which->library),
            "The driver was removed or replaced. The ICD loader passes over it in silence.", fix);
        return true;
    }
    g_auto(probe_result) opened = probe_open(which->library, NULL, self->timeout);
    if (opened.died || opened.hung)
        return drivers_report_death(self->stage, &opened, phrase("loading %s", which->library),
                                    fix);
    if (opened.answer)
        stage_fact(self->stage, "%s: %s", which->source, which->library);
    else
        links_explain(self->stage, which->library,
                      (fault){"driver-does-not-load", opened.problem,
                              "The driver fails to load, and the ICD loader drops it in silence.",
                              fix});
    return true;
}

/* An application has a folder of its own, and may get another copy than these tests do. */
static void check_search_order(examination *self, const char *name) {
    g_autoptr(GPtrArray) found = dll_search(name, workspace_installed(""));
    if (found->len < 2)
        return;
    const char *first = found->pdata[0], *second = found->pdata[1];
    g_autoptr(native_file) file = native_read(first, NULL);
    if (file && file->architecture == native_host_architecture())
        stage_fact(self->stage, "%s hides %s. A program's own folder comes before both", first,
                   second);
    else
        stage_notice(self->stage, "dll-shadowed",
                     phrase("%s is %s, and comes before %s", first,
                            file ? phrase("for %s", file->architecture) : "damaged", second),
                     "Windows looks for a DLL in the program's folder, its own folders, the "
                     "current folder and along PATH, "
                     "in that order. A wrong one gives the error 0xC000007B, or \"is not a valid "
                     "Win32 application\".",
                     phrase("Remove %s, or put the other's folder earlier in PATH.", first));
}

bool stage_drivers(examination *self) {
    g_autoptr(GArray) drivers = driver_list();
    const listed_driver *disabled = NULL, *narrow = NULL;
    unsigned usable = 0;
    bool survives = true;
    for (guint i = 0; i < drivers->len; i++) {
        const listed_driver *each = &g_array_index(drivers, listed_driver, i);
        disabled = each->disabled && !each->for_32_bits ? each : disabled;
        narrow = each->for_32_bits ? each : narrow;
        if (each->awaits_restart) {
            stage_notice(self->stage, "driver-awaits-restart",
                         phrase("%s has the driver %s, and waits for a restart", each->source,
                                each->library),
                         "The ICD loader leaves out a driver that was updated while in use.",
                         "Restart Windows.");
            continue;
        }
        if (each->disabled || each->for_32_bits) {
            stage_fact(self->stage, "%s: %s, which is %s", each->source, each->library,
                       each->disabled ? "disabled" : "for 32-bit programs");
            continue;
        }
        usable++;
        survives &= try_driver(self, each);
    }
    if (!usable && disabled)
        stage_notice(self->stage, "driver-disabled",
                     phrase("%s has %s with another value than the number 0", disabled->source,
                            disabled->library),
                     "The ICD loader takes only the drivers whose value is a DWORD of 0.",
                     phrase("As an administrator: reg add %s /v %s /t REG_DWORD /d 0 /f",
                            disabled->source, phrase_quoted(disabled->library)));
    else if (!usable && narrow)
        stage_notice(self->stage, "driver-only-32-bit",
                     phrase("the only driver is %s, under %s", narrow->library, narrow->source),
                     "A 64-bit program does not read that key, and could not load that driver.",
                     GET_DRIVER);
    else if (!usable)
        stage_fact(self->stage, "no device, package or key of the registry names a driver");
    if (g_getenv(DRIVER_LIST_VARIABLE) && driver_list_ignores_variable())
        stage_fact(self->stage, "the loader ignores " DRIVER_LIST_VARIABLE
                                ", since this process is an administrator's");
    check_search_order(self, SYSTEM_OPENCL);
    check_search_order(self, SYSTEM_CLBLAST);
    return survives;
}
