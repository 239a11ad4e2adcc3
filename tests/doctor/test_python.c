/* Pythons whose pyclblast does not load. That module is a stand-in, on PYTHONPATH. */
#include "staging.h"

static void assert_python(const char *folder, const char *option, const char *ids,
                          const char *part) {
    harness_require("python3");
    g_autoptr(finished) run = staging_doctor(
        WORDS("OCL_ICD_VENDORS=/absent", text_of("PYTHONPATH=%s", harness_scratch(folder))),
        WORDS("--classpath=absent.jar", option));
    assert_findings(
        run, text_of("icd-vendors-elsewhere classpath-entry-missing%s%s", *ids ? " " : "", ids));
    assert_contains(run->out, part);
}

/* An extension module that calls `function` of `library` as soon as it is loaded. */
static void plant_extension(const char *name, const char *module, const char *function,
                            const char *library) {
    staging_library(text_of("%s/%s.so", name, module),
                    text_of("void %s(void); void *use = %s; void *PyModuleDef_Init(void *);"
                            "static void *definition[13] = {(void *)1, [5] = \"%s\"};"
                            "void *PyInit_%s(void) { return PyModuleDef_Init(definition); }",
                            function, function, module, module),
                    WORDS(library));
}

TEST(the_option_names_no_interpreter) {
    assert_python("none", "--python=/nonexistent", "python-missing", "/nonexistent is neither");
}

TEST(a_module_is_missing) {
    harness_write("needy/pyclblast.py", "import absent_module.part\n");
    assert_python("needy", NULL, "python-module-missing", "-m pip install absent_module\"");
}

TEST(clblast_lies_where_the_loader_does_not_look) {
    const char *library = staging_library("local/libclblast.so.9", "void CLBlastSscal(void) {}",
                                          WORDS("-Wl,-soname,libclblast.so.9"));
    plant_extension("lost", "pyclblast", "CLBlastSscal", library);
    assert_python("lost", "--clblast=local", "library-missing",
                  "With that folder in LD_LIBRARY_PATH, the import works");
    assert_python("lost", NULL, "library-other-soname", "pyclblast.so needs libclblast.so.9");
}

TEST(clblast_is_older_than_the_binding) {
    plant_extension("newer", "pyclblast", "CLBlastSnovel", "-l:libclblast.so.1");
    assert_python("newer", "--python=python3", "binding-newer", "calls CLBlastSnovel, which ");
}

/* NumPy catches the loader's error, and raises one of its own. */
TEST(a_module_that_it_imports_lacks_a_library) {
    plant_extension("deep", "inner", "helper",
                    staging_library("gone/libatlas.so.77", "void helper(void) {}",
                                    WORDS("-Wl,-soname,libatlas.so.77")));
    harness_write("deep/pyclblast.py", "try:\n import inner\nexcept ImportError:\n"
                                       " raise ImportError('advice')\n");
    assert_python("deep", NULL, "library-missing", "inner.so needs libatlas.so.77");
}

TEST(the_import_ends_the_interpreter) {
    harness_write("deadly/pyclblast.py", "import os\nos.abort()\n");
    assert_python("deadly", NULL, "python-fails", "the interpreter died of SIGABRT");
}

TEST(pyopencl_has_a_loader_of_its_own) {
    harness_require("python3");
    staging_need_device();
    harness_write("wheel/pyclblast.py", "def scal(queue, n, x, alpha): pass\n");
    harness_write("wheel/numpy.py", "from unittest.mock import MagicMock\narange = MagicMock()\n"
                                    "arange().__rmul__ = lambda *_: 0\n");
    harness_write("wheel/pyopencl/array.py",
                  "from unittest.mock import MagicMock\nto_device = MagicMock()\n"
                  "to_device().get().__ne__ = lambda *_: MagicMock(any=bool)\n");
    harness_write("wheel/pyopencl/__init__.py",
                  "import os\nfrom unittest.mock import MagicMock\n"
                  "Context = CommandQueue = platform = MagicMock()\n"
                  "platform.name = 'Portable Computing Language'\n"
                  "def get_platforms(): return [platform] * ('OCL_ICD_VENDORS' in os.environ)\n");
    g_autoptr(finished) run =
        staging_doctor(WORDS("OCL_ICD_VENDORS", text_of("PYTHONPATH=%s", harness_scratch("wheel"))),
                       WORDS("--classpath=absent.jar", "--device=pocl"));
    assert_findings(run, "classpath-entry-missing other-loader-lacks-platform");
    assert_contains(run->out, "With that variable, the platform is there");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_option_names_no_interpreter),
        cmocka_unit_test(a_module_is_missing),
        cmocka_unit_test(clblast_lies_where_the_loader_does_not_look),
        cmocka_unit_test(clblast_is_older_than_the_binding),
        cmocka_unit_test(a_module_that_it_imports_lacks_a_library),
        cmocka_unit_test(the_import_ends_the_interpreter),
        cmocka_unit_test(pyopencl_has_a_loader_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
