/* The C++ API, as a linker looks for it. */
#include "calls.h"
#include "native_file.h"
#include "spelling.h"

#include <string.h>

/* The standard library that a symbol with a std::string in it was made for. The first counts. */
static const struct {
    const char *sign, *needs;
} dialects[] = {
    {"St7__cxx11", NULL},
    {"St3__1", "-stdlib=libc++"},
    {"", "-D_GLIBCXX_USE_CXX11_ABI=0"},
};

static const char *symbol_of(const native_file *file, const function *called) {
    g_autoptr(GPtrArray) found = names_keys(file->exports, cxx_symbol_prefix(called));
    return found->len ? g_intern_string(found->pdata[0]) : NULL;
}

static bool stage_cxx(examination *self) {
    g_autoptr(native_file) file = native_read(self->library, NULL);
    if (!file || file->format != NATIVE_ELF) {
        g_autoptr(GPtrArray) of_visual_cxx = file ? names_keys(file->exports, "??$Scal@") : NULL;
        stage_fact(self->stage, "%s",
                   of_visual_cxx && of_visual_cxx->len
                       ? "Visual C++ built this DLL, so MinGW can link only its C API, clblast_c.h"
                       : "it is examined only on Linux");
        return true;
    }
    if (!stage_has_api(self, BINDING_CXX, symbol_of(file, calls_sample().function), "clblast.h"))
        return false;
    stage_fact(self->stage, "the library exports it");
    g_autoptr(GPtrArray) with_strings =
        names_keys(file->exports, "_ZN7clblast18OverrideParametersE");
    size_t row = 0;
    while (with_strings->len && !strstr(with_strings->pdata[0], dialects[row].sign))
        row++;
    if (dialects[row].needs)
        stage_caveat(self->stage, phrase("A C++ program that calls OverrideParameters links with "
                                         "this CLBlast only if it is compiled with %s.",
                                         dialects[row].needs));
    return true;
}

const binding_examiner cxx_examiner = {
    .stages = (const stage_row[]){{"cxx", "C++ API", stage_cxx, {stage_clblast}}, {0}}};
