#include "facts.h"

#include "binding.h"
#include "tested_library.h"
#include "wording.h"

#define ADD(label, ...) add(facts, label, phrase(__VA_ARGS__))
#define VALUE(name) suite_property(suite, name)
#define VALUE_OR(name, otherwise) suite_property_or(suite, name, otherwise)

static void add(GPtrArray *facts, const char *label, const char *text) {
    if (text)
        g_ptr_array_add(facts, property_new(label, text));
}

const char *facts_parameters_text(const char *whose, bool emulated) {
    static const char *const texts[2][2] = {
        {"default parameters, since CLBlast's database has no entry for this device",
         "tuned parameters, from this device's entry in CLBlast's database"},
        {"the default parameters for devices of the emulated kind",
         "the parameters that CLBlast's database has for the emulated device"}};
    return whose ? texts[emulated][g_str_equal(whose, "tuned")] : NULL;
}

static void add_host(GPtrArray *facts, const report *whole, const suite_result *suite) {
    add(facts, "Host", VALUE(PROPERTY_PROCESSOR));
    if (VALUE(PROPERTY_ALL_DEVICES))
        ADD("Kernels", "each of the %u set%s that the library has and this processor can run",
            whole->suites->len, plural(whole->suites->len));
    else if (VALUE(PROPERTY_KERNEL_SET))
        ADD("Kernels", "%s, as the library reports%s%s", VALUE(PROPERTY_KERNEL_SET),
            VALUE(PROPERTY_KERNEL_VARIABLE) ? " with " : "",
            VALUE_OR(PROPERTY_KERNEL_VARIABLE, ""));
}

static void add_device(GPtrArray *facts, const report *whole, const suite_result *suite) {
    if (VALUE("driver"))
        ADD("Device", "%s (%s, %s, driver %s)", VALUE_OR("device", suite->name),
            VALUE_OR("device_type", "?"), VALUE_OR("platform", "?"), VALUE("driver"));
    else if (VALUE("device"))
        ADD("Device", "%s (%s)", VALUE("device"), VALUE_OR("platform", "?"));
    if (VALUE(PROPERTY_ALL_DEVICES)) {
        ADD("As", "each of %u device%s and defaults in CLBlast's database", whole->suites->len,
            plural(whole->suites->len));
        return;
    }
    add(facts, "As", VALUE(PROPERTY_AS_DEVICE));
    add(facts, "Kernels",
        facts_parameters_text(VALUE(PROPERTY_PARAMETERS), VALUE(PROPERTY_AS_DEVICE) != NULL));
}

/* "JOCLBlast 1.5.2 on Java 17", or the title of a binding that is no product of its own. */
static const char *binding_text(const suite_result *suite, const binding *about) {
    if (!about->product)
        return about->title;
    return phrase("%s %s on %s %s", about->product,
                  VALUE_OR(binding_property(about->product_key, "version"), "of unknown version"),
                  about->runtime, VALUE_OR(binding_property(about->runtime, "version"), "?"));
}

static void add_bindings(GPtrArray *facts, const suite_result *suite, bool verbose) {
    bool on_host = library_is_on_host(suite_library(suite).kind);
    g_autoptr(GString) all = g_string_new(NULL);
    FOR_EACH_BINDING (id) {
        const char *calls = VALUE(binding_property(binding_words[id], "calls"));
        if (calls && verbose)
            ADD(bindings[id]->label, "%s, seen to call %s", binding_text(suite, bindings[id]),
                calls);
        else if (calls)
            text_join(all, ", ", "%s", binding_text(suite, bindings[id]));
    }
    if (all->len)
        add(facts, "Through",
            on_host ? all->str : phrase("%s, %s", bindings[BINDING_REFERENCE]->title, all->str));
}

static void add_selection(GPtrArray *facts, const suite_result *suite) {
    static const struct {
        const char *property, *value; /* a NULL value stands for any, which is then shown */
        const char *before, *after;
    } parts[] = {
        {"tier", NULL, " of the ", " tier"},
        {"selection", NULL, ", with ", ""},
        {"shard", NULL, ", shard ", ""},
        {"seed", NULL, ", seed ", ""},
        {PROPERTY_FAIL_ON, NULL, ", --fail-on ", ""},
        {"known_defects", "off", ", known defects not excused", ""},
        {"fast_compile", "yes", ", kernels not fully optimised (--fast-compile)", ""},
        {"build_options", NULL, ", CLBLAST_BUILD_OPTIONS=", ""},
    };
    /* Those of `workaround` follow from what it finds. */
    bool found = g_strcmp0(VALUE(PROPERTY_COMMAND), COMMAND_WORKAROUND) == 0;
    g_autoptr(GString) text = g_string_new(found ? "of each parameter set that it tries"
                                                 : phrase("%u", suite->results->len));
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        const char *value = VALUE(parts[i].property);
        /* --defect implies it. */
        if (value && g_str_equal(parts[i].property, PROPERTY_FAIL_ON) &&
            g_strcmp0(value, VALUE(PROPERTY_ASKED_DEFECTS)) == 0)
            continue;
        if (value && (!parts[i].value || g_str_equal(value, parts[i].value)))
            g_string_append_printf(text, "%s%s%s", parts[i].before, parts[i].value ? "" : value,
                                   parts[i].after);
    }
    add(facts, "Tests", text->str);
}

GPtrArray *facts_of(const report *whole, const suite_result *suite, bool verbose) {
    GPtrArray *facts = g_ptr_array_new_with_free_func((GDestroyNotify)property_free);
    add(facts, "Program", VALUE(PROPERTY_PROGRAM));
    tested_library tested = suite_library(suite);
    bool on_host = library_is_on_host(tested.kind);
    (on_host ? add_host : add_device)(facts, whole, suite);
    if (on_host)
        ADD("Library", "%s %s, %s", tested.kind->title,
            text_or(tested.version, "of unknown version"), text_or(tested.file, "?"));
    else if (tested.file || tested.version)
        ADD("CLBlast", "%s, %s", text_or(tested.version, "unknown version"),
            text_or(tested.file, "?"));
    add(facts, "Calling", VALUE(PROPERTY_INTERFACE));
    add(facts, "Database", VALUE(PROPERTY_DATABASE));
    if (VALUE(PROPERTY_BASELINE))
        ADD("Against", "%s %s, %s%s", VALUE_OR("baseline_title", "CLBlast"),
            VALUE_OR("baseline_version", "of unknown version"), VALUE(PROPERTY_BASELINE),
            VALUE(PROPERTY_TUNING) ? ", without the tuning" : "");
    add_bindings(facts, suite, verbose);
    if (!VALUE(PROPERTY_PROGRAM))
        add_selection(facts, suite);
    return facts;
}
