#include "probed_program.h"

#include <string.h>

enum { LONGEST_QUOTE = 60 };

static const probed_text *longest_at(const GArray *texts, const char *place) {
    const probed_text *found = NULL;
    size_t longest = 0;
    FOR_EACH (const probed_text, each, texts) {
        size_t length = strlen(each->plain);
        if (length > longest && strncmp(place, each->plain, length) == 0) {
            longest = length;
            found = each;
        }
    }
    return found;
}

/* Files begin alike, so the quote is of the first line that none of them has in that place. */
static void note_unknown(const probe_folder *folder, const char *place) {
    const char *line = place += strspn(place, "\n");
    FOR_EACH (const probed_text, each, folder->texts) {
        const char *own = each->plain + strspn(each->plain, "\n");
        for (size_t i = 0; own[i] && own[i] == place[i]; i++)
            if (own[i] == '\n')
                line = MAX(line, place + i + 1);
    }
    line += strspn(line, " \t\n");
    probe_folder_note(folder->path, PROBE_NOTE_PROBLEM,
                      phrase("the library builds a kernel file that the tree lacks, with the line "
                             "'%.*s'",
                             (int)MIN(strcspn(line, "\n"), LONGEST_QUOTE), line));
}

char *probed_program(const probe_folder *folder, const char *source) {
    if (!g_str_has_prefix(source, "#define PRECISION "))
        return NULL;
    /* CLBlast's own preprocessor leaves no conditional, and no line that tells where it is from. */
    if (!strstr(source, "#if")) {
        g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, source, -1);
        probe_folder_note(folder->path, PROBE_NOTE_UNCOUNTED, checksum);
        return NULL;
    }
    g_autoptr(GString) probed = g_string_new(probe_definition());
    for (const char *place = source; *place;) {
        const probed_text *file = longest_at(folder->texts, place);
        /* A newline goes alone, since it may be the beginning of a file. */
        size_t length = file ? strlen(file->plain) : MAX(strcspn(place, "\n"), 1);
        if (!file && *place != '\n' && !g_str_has_prefix(place, "#define ")) {
            note_unknown(folder, place);
            return NULL;
        }
        g_string_append_len(probed, file ? file->probed : place, file ? -1 : (gssize)length);
        place += length;
    }
    return g_string_free(g_steal_pointer(&probed), false);
}
