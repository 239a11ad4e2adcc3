/* The words of a printed command, for each shell. */
#include "shell.h"

#include "harness.h"

static void assert_command(shell_kind shell, const char *const *words, const char *expected) {
    g_autoptr(GString) command = g_string_new(NULL);
    for (; *words; words++)
        shell_append_word(shell, command, *words);
    assert_string_equal(command->str, expected);
}

TEST(a_posix_shell_gives_each_word_back) {
    for (const char *const *word =
             WORDS("n=1 alpha=2", "it's", "$HOME `x` *", "", "Prüfung", "caf\xe9 100%");
         *word; word++) {
        g_autoptr(GString) command = g_string_new("printf %s");
        shell_append_word(SHELL_POSIX, command, *word);
        assert_true(g_utf8_validate(command->str, -1, NULL));
        assert_string_equal(harness_output(WORDS("sh", "-c", command->str)), *word);
    }
}

TEST(cmd_gets_double_quotes) {
    assert_command(SHELL_CMD,
                   WORDS("C:\\a\\b.exe", "saxpy n=1", "C:\\a b\\", "a&b", "%PATH%", "say \"x\""),
                   "C:\\a\\b.exe \"saxpy n=1\" \"C:\\a b\\\\\" \"a&b\" \"\"^%\"PATH\"^%\"\" \"say "
                   "\"\"x\"\"\"");
}

TEST(powershell_gets_single_quotes_and_the_call_operator) {
    assert_command(SHELL_POWERSHELL,
                   WORDS("C:\\a b\\c.exe", "replay", "a,b", "$x", "it's", "it\xe2\x80\x99s"),
                   "& 'C:\\a b\\c.exe' replay 'a,b' '$x' 'it''s' 'it\xe2\x80\x99\xe2\x80\x99s'");
    assert_command(SHELL_POWERSHELL, WORDS(".\\c.exe", "run"), ".\\c.exe run");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_posix_shell_gives_each_word_back),
        cmocka_unit_test(cmd_gets_double_quotes),
        cmocka_unit_test(powershell_gets_single_quotes_and_the_call_operator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
