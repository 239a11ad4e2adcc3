#include "audit.h"

#include "../java.h"

/* The class builds its library's name from a literal such as "1_5_2" or "JOCL_2_0_0". */
static const char *version_asked_by(const java_class *type) {
    char *version = NULL;
    for (guint i = 0; type && !version && i < type->strings->len; i++)
        version = text_capture(type->strings->pdata[i], "^(?:JOCL[A-Za-z]*_)?(\\d+)_(\\d+)_(\\d+)",
                               "\\1.\\2.\\3");
    return interned(version);
}

static const packed_native *find_native(const inventory *jars, const packed_native *like,
                                        const char *version) {
    FOR_EACH_IN (const packed_native, each, jars->natives)
        if (each->product == like->product && each->named_platform == like->named_platform &&
            (!version || each->version == version))
            return each;
    return NULL;
}

static void check_product(stage_report *stage, const inventory *jars, const char *product,
                          const char *class_name) {
    const char *asked = version_asked_by(inventory_class(jars, class_name));
    g_autoptr(GPtrArray) wrong = g_ptr_array_new(), spare = g_ptr_array_new();
    FOR_EACH_IN (const packed_native, each, jars->natives)
        if (asked && g_strcmp0(each->product, product) == 0 && each->version != asked)
            g_ptr_array_add(find_native(jars, each, asked) ? spare : wrong, (char *)each->label);
    if (wrong->len)
        stage_notice(stage, "native-version-differs",
                     phrase("%s asks for version %s, but the jar has %s", class_name, asked,
                            phrase_list(wrong)),
                     "The loader looks for a file with the classes' version in its name.",
                     phrase("Build the natives of %s %s for each platform, and pack those.",
                            product, asked));
    if (spare->len)
        stage_notice(
            stage, "present-twice",
            phrase("beside the natives of %s %s there are %s", product, asked, phrase_list(spare)),
            "Two releases were merged, so classes and bundled libraries may be of either.",
            "Keep one of them. `mvn dependency:tree` shows what brings in the other.");
    if (asked && !wrong->len && !spare->len && !jars->host_only)
        stage_fact(stage, "the classes of %s ask for the natives of %s", product, asked);
}

static void check_fit(stage_report *stage, const inventory *jars) {
    const java_class *blast = inventory_class(jars, JAVA_BLAST_CLASS),
                     *loader = inventory_class(jars, "org/jocl/LibUtils");
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    for (guint i = 0; blast && loader && i < blast->calls->len; i++)
        if (g_str_has_prefix(blast->calls->pdata[i], "org/jocl/LibUtils.") &&
            !names_have(loader->methods, blast->calls->pdata[i]))
            g_ptr_array_add(missing, blast->calls->pdata[i]);
    if (missing->len)
        stage_notice(stage, "jocl-does-not-fit",
                     phrase("JOCLBlast calls %s, which this JOCL lacks", phrase_list(missing)),
                     "JOCLBlast was built against another release of JOCL.",
                     "Use the org.jocl:jocl that JOCLBlast's pom.xml names, or a later one.");
}

void audit_versions(stage_report *stage, const inventory *jars) {
    check_product(stage, jars, "JOCLBlast", JAVA_BLAST_CLASS);
    check_product(stage, jars, "JOCL", "org/jocl/CL");
    check_fit(stage, jars);
}

/* The version of the JNI library that a file is, or that it is bundled for; or NULL. */
static const char *release_of(const inventory *jars, const packed_native *native) {
    FOR_EACH_IN (const packed_native, each, jars->natives)
        if (!native->product && g_strcmp0(each->product, "JOCLBlast") == 0 &&
            each->platform == native->platform &&
            g_str_equal(native_stem(native->label), "clblast"))
            return each->version;
    return native->version;
}

static void check_carried_over(stage_report *stage, const inventory *jars, const inventory *older,
                               const packed_native *native) {
    const char *release = release_of(jars, native);
    FOR_EACH_IN (const packed_native, old, older->natives) {
        const char *old_release = old->checksum == native->checksum ? release_of(older, old) : NULL;
        if (release && old_release && old_release != release)
            stage_notice(stage, "native-not-rebuilt",
                         phrase("%s of release %s is byte for byte the file of release %s",
                                native->label, release, old_release),
                         "An old library was carried over, so it does not match the new classes.",
                         phrase("Build it again for %s.", native->platform));
    }
}

void audit_baseline(stage_report *stage, const inventory *jars, const inventory *older) {
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    FOR_EACH_IN (const packed_native, old, older->natives) {
        g_autoptr(GPtrArray) now = inventory_platforms(jars, old->product);
        const char *platform = text_or(old->named_platform, old->platform);
        const char *name = old->product ? phrase("%s (%s)", platform, old->product) : platform;
        if (old->is_jni && !g_ptr_array_find(now, platform, NULL))
            names_add_once(lost, name);
    }
    if (lost->len)
        stage_notice(stage, "platform-lost",
                     phrase("the older jar served %s, and this one does not", phrase_list(lost)),
                     "A build for those platforms was not packed. Their users cannot upgrade.",
                     "Add their natives, or announce that they are dropped.");
    else
        stage_fact(stage, "every platform of the older jar is still served");
    for (guint i = 0; i < jars->natives->len; i++)
        check_carried_over(stage, jars, older, jars->natives->pdata[i]);
}
