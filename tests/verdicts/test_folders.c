/* Folders with a Latin-1 name, and a temporary folder without room. */
#include "../../suite/bindings/jni/java.h"
#include "channel.h"

#include "trial.h"

#include <string.h>

/* $F is such a folder, and the program in it is an installed copy of this build's. */
#define FOLDER "caf\xE9"
#define IN_FOLDER                                                                                  \
    "set -e; F=\"$PWD/" FOLDER "\"; H=\"$F/lib/clblast-conform\"; R=\"$PWD/report.xml\"; "         \
    "cd \"$F\"; export TMPDIR=\"$F\"; "
#define RUN "bin/clblast-conform run --jobs 1 --junit \"$F/out/r.xml\" --html out/r.html "
#define KEEP "; cp out/r.xml \"$R\""

static int install(G_GNUC_UNUSED void **state) {
    g_autoptr(finished) run =
        harness_shell(WORDS("FROM=" CONFORM_HOME, "LIBRARY=" STAND_IN,
                            "TUNER=" CONFORM_SOURCE_DIR "/fixtures/tuning/tuner"),
                      "set -e; mkdir " FOLDER "; cd " FOLDER "; mkdir bin lib; cp \"$0\" bin; "
                      "cp -RL \"$FROM\" \"$TUNER\" lib; cp \"$LIBRARY\" stand-in.so");
    return run->status;
}

static void assert_tests_pass(const char *script, const char *least) {
    g_autoptr(finished) run = harness_shell(NULL, script);
    assert_status(run, 0);
    assert_string_equal(run->err, "");
    assert_string_equal(trial_value("count(//skipped | //error | //failure)"), "0");
    assert_string_equal(trial_value("count(//testcase) >= %s", least), "true");
}

TEST(any_bytes_cross_the_channel) {
    for (const char *const *text =
             WORDS("plain", FOLDER, "caf\u00E9 \uF7E9 \U0001F600", "\xC3", "\xED\xA0\x80\xFF");
         *text; text++) {
        g_autoptr(json_t) message = json_pack("{so}", "path", channel_string(*text));
        assert_string_equal(channel_text(message, "path"), *text);
    }
}

TEST(the_library_the_tuning_and_the_reports) {
    assert_tests_pass(IN_FOLDER RUN "--clblast stand-in.so --tuning \"$F/lib/tuner\" "
                                    "--test 'tuning.direct.saxpy.*' --binding direct" KEEP,
                      "1");
    assert_contains(harness_read(harness_scratch(FOLDER "/out/r.html")), "PASSED");
}

TEST(the_jars_and_the_programs_own_classes) {
    require_java();
    assert_tests_pass(IN_FOLDER RUN
                      "--clblast \"$F/stand-in.so\" --classpath \"$H/jars/*\" "
                      "--tier standard --fast-compile --test numeric.jni.sscal.offsets,"
                      "threads.jni.sdot.warm_own_contexts,"
                      "loading.jni.jar.child_loader,loading.jni.jar.fat_jar" KEEP,
                      "4");
}

TEST(a_replay_command_can_be_pasted) {
    g_autoptr(finished) run =
        harness_shell(WORDS("FAULT=leaks_buffer"),
                      IN_FOLDER RUN "--clblast stand-in.so --test numeric.direct.saxpy.offsets "
                                    "--binding direct || test $? = 1" KEEP);
    assert_status(run, 0);
    const char *command = strstr(run->out, "bin/clblast-conform replay");
    assert_non_null(command);
    g_autofree char *pasted =
        g_strdup_printf("cd " FOLDER "; %.*s", (int)strcspn(command, "\n"), command);
    g_autoptr(finished) again = harness_run(WORDS("FAULT=leaks_buffer"), WORDS("sh", "-c", pasted));
    assert_status(again, 1);
    assert_contains(again->out, "leaks 1 reference");
}

/* A limit on file sizes fails a write as a full disk does. The JNI library is larger than this. */
TEST(jni_is_not_skipped_for_lack_of_room) {
    require_java();
    g_autoptr(finished) run =
        harness_shell(NULL, "ulimit -f 200; \"$0\" run --test '*.library.exports'");
    assert_status(run, 2);
    assert_contains(run->err, "the JNI tests cannot run");
    assert_contains(run->err, "the temporary folder is full or unusable");
    assert_contains(run->err, "File too large");
}

TEST(nor_for_a_damaged_or_absent_default_jar) {
    require_java();
    g_autoptr(finished) damaged = harness_shell(NULL, IN_FOLDER
                                                "truncate -s 1000 \"$H\"/jars/*blast*; " RUN
                                                "--test '*.library.exports'"),
                        absent = harness_shell(WORDS("JDK=" CONFORM_JAVA_HOME), IN_FOLDER
                                               "rm -r \"$H/jars\"; " RUN "--java-home \"$JDK\"");
    assert_status(damaged, 2);
    assert_contains(damaged->err, "is not a whole ZIP file");
    assert_status(absent, 2);
    assert_contains(absent->err, "no JOCLBlast jar was found");
}

TEST(the_bundled_library_is_the_first_on_the_class_path) {
    require_java();
    harness_write("first/lib/linux/x86_64/libclblast.so", "abc");
    g_autofree char *classpath =
        g_strconcat(harness_scratch("first"), ":" CONFORM_HOME "/jars/*", NULL);
    java_setup java = {0};
    g_autoptr(GError) error = NULL;
    if (!java_find(&java, classpath, NULL, &error))
        fail_msg("%s", error->message);
    assert_non_null(java.bundled);
    assert_string_equal(java.bundled_digest,
                        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bytes_cross_the_channel),
        cmocka_unit_test(the_library_the_tuning_and_the_reports),
        cmocka_unit_test(the_jars_and_the_programs_own_classes),
        cmocka_unit_test(a_replay_command_can_be_pasted),
        cmocka_unit_test(jni_is_not_skipped_for_lack_of_room),
        cmocka_unit_test(nor_for_a_damaged_or_absent_default_jar),
        cmocka_unit_test(the_bundled_library_is_the_first_on_the_class_path),
    };
    return cmocka_run_group_tests(tests, install, NULL);
}
