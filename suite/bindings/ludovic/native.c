#include "native.h"

#include "arrays.h"
#include "dialect_message.h"
#include "files.h"
#include "implementations.h"
#include "library.h"
#include "linkage.h"
#include "methods.h"

#include <string.h>

static const blas_dialect wanted = {.fortran = true, .prefix = "", .suffix = "_"};

static const char *difference_of(const blas_dialect *found) {
    const function *sample = function_find("dgemm");
    if (blas_dialect_symbol(found, sample) != blas_dialect_symbol(&wanted, sample))
        return phrase("calls names such as %s, and this library's are like %s",
                      blas_dialect_symbol(&wanted, sample), blas_dialect_symbol(found, sample));
    if (found->integer_bits != 32)
        return found->integer_bits
                   ? "passes 32-bit integers, and this library takes 64-bit ones"
                   : "passes 32-bit integers, and no call showed that this library takes those";
    return found->returns_doubles ? "expects a float from sdot_, and this library returns a "
                                    "double, as f2c does"
                                  : NULL;
}

bool native_check_library(const json_t *setup, GError **error) {
    blas_dialect found =
        dialect_of_message(json_object_get(json_object_get(setup, "bindings"), "fortran"), true);
    const char *difference = difference_of(&found);
    return !difference ||
           fail(error, "JNIBLAS %s. The four implementations in Java need no library", difference);
}

/* An option of the JVM would be read in the locale's encoding, and the environment could replace
 * it.
 */
bool native_choose_library(JNIEnv *env, GError **error) {
    if (!g_utf8_validate(library_path(), -1, NULL))
        return fail(error, "Java cannot name the library, since its path is not UTF-8; copy it to "
                           "another folder");
    jvalue pair[] = {{.l = (*env)->NewStringUTF(env, LUDOVIC_LIBRARY_PROPERTY)},
                     {.l = (*env)->NewStringUTF(env, library_path())}};
    g_free(jvm_static_string(env, (*env)->FindClass(env, "java/lang/System"), "setProperty",
                             "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;", pair));
    return arrays_lend_to_native_code(env, error);
}

static void add_words(const unsigned char *start, size_t size, void *words) {
    for (size_t at = -(uintptr_t)start % sizeof(void *); at + sizeof(void *) <= size;
         at += sizeof(void *)) {
        void *word = NULL;
        memcpy(&word, start + at, sizeof word);
        g_hash_table_add(words, word);
    }
}

/* The JNI library looks up each function once, and keeps its address in a variable. So this is the
   set of all that its variables hold. */
static GHashTable *addresses_kept(char *const *files) {
    GHashTable *words = g_hash_table_new(NULL, NULL);
    for (; *files; files++) {
        g_autofree char *real =
            names_glob("libnetlibblasjni*", files_name(*files)) ? files_real_path(*files) : NULL;
        if (real)
            dynamic_visit_data(real, add_words, words);
    }
    return words;
}

static const char *file_called_instead(char *const *files, GHashTable *kept, const char *symbol) {
    for (; *files; files++) {
        dynamic_library *other = dynamic_open(*files, DYNAMIC_LOADED | DYNAMIC_LAZY, NULL);
        void *address = other ? dynamic_symbol(other, symbol) : NULL;
        if (address && g_hash_table_contains(kept, address))
            return interned(dynamic_file_of(address));
    }
    return "no library that can be told";
}

char *native_verify(GError **error) {
    g_auto(GStrv) files = dynamic_loaded_files();
    g_autoptr(GHashTable) kept = addresses_kept(files);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    FOR_EACH (const function, called, function_whole_table()) {
        /* It computes ROTG in Java. */
        if (!methods_include(called) || g_str_equal(called->family, "rotg"))
            continue;
        const char *symbol = blas_dialect_symbol(&wanted, called);
        void *entry = library_symbol(symbol);
        if (entry && !g_hash_table_contains(kept, entry))
            return fail_null(error, "JNIBLAS calls %s in %s, not in %s", symbol,
                             file_called_instead(files, kept, symbol), library_path());
        if (entry)
            g_ptr_array_add(entries, entry);
    }
    return entries->len ? linkage_files_of(entries->pdata, entries->len)
                        : fail_null(error, "%s has none of the functions that JNIBLAS calls",
                                    library_path());
}
