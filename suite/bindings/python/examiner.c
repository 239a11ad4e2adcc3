/* pyclblast in a plain interpreter, with the libraries that the user's own script would get. */
#include "advice.h"
#include "calls.h"
#include "files.h"
#include "host_library.h"
#include "interpreter_path.h"
#include "links.h"
#include "system.h"
#include "workspace.h"

#define SCRIPT "examine.py"

typedef struct {
    const char *interpreter;
    const device *where; /* NULL to make no call */
} script;

static const suspect suspects[] = {{"PYTHON*", "Python reads it."}, {0}};

static const char *text_in(const json_t *answer, const char *name) {
    return g_intern_string(channel_text(answer, name));
}

/* What examine.py answers, with a "problem" if anything went wrong. */
static json_t *run_script(const examination *self, const script *which) {
    const device *where = which->where;
    worker_settings settings = calls_settings(NULL, where);
    settings.environment = (char *[]){"PYOPENCL_NO_CACHE=1", NULL};
    g_auto(GStrv) environment = worker_process_environment(&settings, workspace_temporary(NULL));
    const char *command[] = {which->interpreter,
                             "-B",
                             workspace_installed(SCRIPT),
                             where ? where->platform_name : NULL,
                             where ? phrase("%zu", where->position) : NULL,
                             NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(child) python = child_start((char **)command, environment, &error);
    json_t *answer = NULL;
    if (python)
        child_ask(python, NULL, where ? self->compile_timeout : self->timeout, &answer);
    bool died = !answer || channel_flag(answer, "died");
    answer = answer ? answer : json_object();
    g_autofree char *excerpt = python ? worker_process_excerpt(child_output(python)) : NULL,
                    *end = python && died ? child_describe_end(python) : NULL;
    const char *problem = !python                    ? error->message
                          : !died                    ? channel_text(answer, "exception")
                          : child_was_killed(python) ? "the interpreter hung, or was killed"
                                                     : phrase("the interpreter %s", end);
    channel_set(answer, "problem", problem ? phrase("%s%s", problem, text_or(excerpt, "")) : NULL);
    return answer;
}

static const char *problem_of_script(const examination *self, const void *which) {
    g_autoptr(json_t) answer = run_script(self, which);
    return channel_text(answer, "file") ? text_in(answer, "problem") : "there is no pyclblast";
}

/* An extension module needs a library that lies where the loader does not look. */
static bool try_library_path(const examination *self, const script *which, const json_t *answer,
                             fault *found) {
    const char *path = channel_text(answer, "unloaded");
    g_autoptr(native_file) file = native_read(path, NULL);
    const char *folders[] = {phrase("%s/lib", channel_text(answer, "prefix")),
                             self->library ? interned(g_path_get_dirname(self->library)) : NULL,
                             NULL};
    for (guint i = 0; file && i < file->needs->len; i++) {
        const char *need = file->needs->pdata[i],
                   *folder = host_library_find(need, file, path)
                                 ? NULL
                                 : links_unsearched_folder(need, folders);
        g_autofree char *list = g_strjoin(":", folder, g_getenv(SYSTEM_LIBRARY_PATH), NULL);
        if (!folder ||
            !trial_with(self, &(attempt){problem_of_script, &(script){which->interpreter}},
                        SYSTEM_LIBRARY_PATH, list))
            continue;
        *found = (fault){"library-missing", found->seen,
                         phrase("%s needs %s, which lies in %s, where the loader does not look.",
                                path, need, folder),
                         links_search_folder(folder),
                         "With that folder in " SYSTEM_LIBRARY_PATH ", the import works."};
        return true;
    }
    return false;
}

/* True if the files show the cause, which is then a finding. */
static bool check_extension(examination *self, const char *path) {
    g_autoptr(native_file) file = native_read(path, NULL);
    if (names_glob("*" SYSTEM_LIBRARY_SUFFIX, path) && !links_check_file(self->stage, path))
        return true;
    const char *library = NULL;
    for (guint i = 0; file && i < file->needs->len; i++)
        if (native_stem(file->needs->pdata[i]) == native_stem(SYSTEM_CLBLAST))
            library = host_library_find(file->needs->pdata[i], file, path);
    if (!library)
        return false;
    g_autoptr(GPtrArray) imports = names_keys(file->imports, "CLBlast");
    g_auto(probe_result) opened = probe_open(library, imports, self->timeout);
    g_autoptr(GPtrArray) missing = probe_missing(&opened);
    if (missing->len)
        stage_notice(
            self->stage, "binding-newer",
            phrase("%s calls %s, which %s lacks", path, phrase_list(missing), library),
            "It was compiled against a newer CLBlast than the one that it meets.",
            "Update that CLBlast, or put the folder of the newer one first in " SYSTEM_LIBRARY_PATH
            ".");
    return missing->len > 0;
}

static void explain(examination *self, const script *which, const json_t *answer) {
    const char *step = text_or(channel_text(answer, "step"), "start"),
               *module = text_in(answer, "module"), *python = phrase_quoted(which->interpreter);
    attempt again = {problem_of_script, which, suspects};
    fault found = {"python-fails", phrase("%s: %s", python, channel_text(answer, "problem")),
                   "Unknown. The error is all that there is to go by.",
                   phrase("To see it in full: %s -c 'import pyclblast'", python)};
    bool known = false;
    if (module && *module) {
        found = (fault){"python-module-missing", found.seen,
                        phrase("pyclblast needs the module %s, which this Python lacks.", module),
                        phrase("%s -m pip install %s", python, module)};
    } else if (channel_text(answer, "unloaded")) {
        known = try_library_path(self, which, answer, &found);
        if (!known && check_extension(self, channel_text(answer, "unloaded")))
            return;
    } else if (g_str_equal(step, "device")) {
        known = stage_try_system_vendors(self, &again, &found);
    } else if (which->where && g_str_equal(step, "call")) {
        found = (fault){"routine-fails", found.seen,
                        phrase("Unknown. The direct call is right on %s, and pyclblast calls %s.",
                               which->where->id, channel_text(answer, "clblast")),
                        phrase("`run --binding python --python %s` shows which of its functions "
                               "fail.",
                               python)};
    }
    if (!known)
        trial_of_variables(self, &again, &found);
    stage_add_fault(self->stage, found);
}

/* False if that Python has no pyclblast and nobody said that it has. */
static bool examine(examination *self, const char *interpreter, bool named) {
    script which = {interpreter, self->working->len ? self->working->pdata[0] : NULL};
    g_autoptr(json_t) answer = run_script(self, &which);
    const char *file = channel_text(answer, "file"), *problem = channel_text(answer, "problem"),
               *library = channel_text(answer, "clblast");
    if (!file && !named)
        return false;
    if (file)
        stage_fact(self->stage, "Python %s, %s", channel_text(answer, "runtime"), interpreter);
    if (library && *library)
        stage_fact(self->stage, "it loads %s%s", library,
                   self->library && !g_str_equal(library, self->library)
                       ? ", and not the CLBlast that is examined here"
                       : "");
    if (problem)
        explain(self, &which, answer);
    else if (!file)
        stage_notice(self->stage, "python-module-missing",
                     phrase("%s finds no module pyclblast", interpreter),
                     "It is not installed, or was installed for another Python.",
                     phrase("%s -m pip install pyclblast", phrase_quoted(interpreter)));
    else
        stage_fact(self->stage, "a plain script imports it%s",
                   which.where ? phrase(", and SCAL is right on %s", which.where->id) : "");
    return true;
}

static bool examine_at(examination *self, const char *place) {
    const char *interpreter = interned(python_interpreter_at(place));
    return interpreter && examine(self, interpreter, false);
}

static bool stage_python(examination *self) {
    const char *named = self->options->of_binding[BINDING_PYTHON][0],
               *interpreter = named ? interned(python_interpreter_at(named)) : NULL;
    if (named && !interpreter)
        return stage_fault(self->stage, "python-missing",
                           phrase("%s is neither a program nor a virtual environment", named),
                           "--python does not lead to an interpreter.",
                           "Name the python that runs your script, or its environment's folder.");
    if (!g_file_test(workspace_installed(SCRIPT), G_FILE_TEST_EXISTS))
        self->stage->not_run = "pyclblast is examined only on Linux";
    else if (named)
        examine(self, interpreter, true);
    /* The suite's own environment matters only where its tests can run. */
    else if (!examine_at(self, "python3") &&
             !(self->working->len && examine_at(self, workspace_installed("python"))))
        stage_fact(self->stage, "the python3 of PATH has none; --python names another");
    return self->stage->faults->len == 0;
}

const binding_examiner python_examiner = {
    .stages = (const stage_row[]){{"python", "pyclblast", stage_python, .slow = true}, {0}}};
