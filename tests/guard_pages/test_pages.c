/* Guard pages by themselves, without OpenCL. cmocka has a handler for SIGSEGV of its own, so each
   check runs in a child process. */
#include "guard_pages.h"

#include "harness.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ALIGNMENT = 128, MARGIN = 512, FILLING = 0x5A, THREADS = 8, ROUNDS = 50, HANDLED = 42 };

static int status_of(bool (*check)(void)) {
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        sigaction(SIGSEGV, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
        _exit(check() ? 0 : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static guard_pages *guarded(size_t size) {
    size_t total = MARGIN + size + MARGIN;
    g_autofree char *image = g_strnfill(total, FILLING);
    return guard_pages_new(image, total, MARGIN, size, ALIGNMENT);
}

static volatile unsigned char *bytes_of(const guard_pages *pages) {
    return guard_pages_buffer(pages);
}

static bool saw(const guard_pages *pages, guard_side side, ptrdiff_t position, bool written) {
    guard_access seen = guard_pages_access(pages, side);
    return seen.touched && seen.position == position && seen.written == written;
}

static bool untouched(const guard_pages *pages, guard_side side) {
    return !guard_pages_access(pages, side).touched;
}

static bool edges_are_exact(void) {
    guard_pages *aligned = guarded(ALIGNMENT), *ragged = guarded(ALIGNMENT + 4);
    bytes_of(aligned)[ALIGNMENT - 1] = bytes_of(ragged)[0];
    return (uintptr_t)bytes_of(aligned) % ALIGNMENT == 0 &&
           (uintptr_t)bytes_of(ragged) % ALIGNMENT == 0 && untouched(aligned, GUARD_AFTER) &&
           untouched(ragged, GUARD_BEFORE) && bytes_of(aligned)[ALIGNMENT] == FILLING &&
           bytes_of(ragged)[-1] == FILLING && saw(aligned, GUARD_AFTER, ALIGNMENT, false) &&
           saw(ragged, GUARD_BEFORE, -1, false) && untouched(aligned, GUARD_BEFORE) &&
           untouched(ragged, GUARD_AFTER);
}

TEST(an_aligned_size_ends_at_a_page_and_another_starts_at_one) {
    assert_int_equal(status_of(edges_are_exact), 0);
}

static bool a_write_follows_a_read(void) {
    guard_pages *pages = guarded(ALIGNMENT);
    bytes_of(pages)[ALIGNMENT + 8] = bytes_of(pages)[ALIGNMENT] + 1;
    return guard_pages_lift(pages)[MARGIN + ALIGNMENT + 8] == FILLING + 1 &&
           saw(pages, GUARD_AFTER, ALIGNMENT + 8, true);
}

TEST(a_write_is_told_from_a_read_and_reaches_the_image) {
    assert_int_equal(status_of(a_write_follows_a_read), 0);
}

static void *read_past(void *pages) {
    return GINT_TO_POINTER(bytes_of(pages)[ALIGNMENT]);
}

/* Each round's memory is likely to have the last one's address. */
static bool only_reads_are_seen(void) {
    bool right = true;
    for (int round = 0; round < ROUNDS; round++) {
        guard_pages *pages = guarded(ALIGNMENT);
        GThread *threads[THREADS];
        for (int i = 0; i < THREADS * (round % 2); i++)
            threads[i] = g_thread_new(NULL, read_past, pages);
        read_past(pages);
        for (int i = 0; i < THREADS * (round % 2); i++)
            g_thread_join(threads[i]);
        right &= saw(pages, GUARD_AFTER, ALIGNMENT, false);
        guard_pages_free(pages);
    }
    return right;
}

TEST(repeated_and_simultaneous_reads_are_no_write) {
    assert_int_equal(status_of(only_reads_are_seen), 0);
}

static bool faults_elsewhere(void) {
    guarded(ALIGNMENT);
    return *(volatile char *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void leave(G_GNUC_UNUSED int number) {
    _exit(HANDLED);
}

static struct sigaction displaced;

/* As LLVM's handler does: it puts the earlier one back, and lets the access fault again. */
static void withdraw(int number) {
    sigaction(number, &displaced, NULL);
}

static bool faults_elsewhere_behind_two_handlers(void) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = leave}, NULL);
    guarded(ALIGNMENT);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = withdraw, .sa_flags = (int)SA_RESETHAND},
              &displaced);
    return faults_elsewhere();
}

TEST(another_fault_goes_where_it_would_have_gone) {
    assert_int_equal(status_of(faults_elsewhere), 128 + SIGSEGV);
    assert_int_equal(status_of(faults_elsewhere_behind_two_handlers), HANDLED);
}

static bool reads_past_after_a_new_handler(void) {
    guard_pages *pages = guarded(ALIGNMENT);
    struct sigaction current;
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = leave}, NULL);
    sigaction(SIGSEGV, NULL, &current);
    read_past(pages);
    return current.sa_handler == leave && saw(pages, GUARD_AFTER, ALIGNMENT, false);
}

TEST(a_later_handler_does_not_displace_the_guard) {
    assert_int_equal(status_of(reads_past_after_a_new_handler), 0);
}

/* The first buffer is written inside, in the slack of its last page, and perhaps far outside. */
static bool leaves_nothing_behind(bool strays) {
    enum { LARGE = 3 * 4096 + 4, FAR = 1 << 21 };
    guard_pages *first = guarded(LARGE);
    bytes_of(first)[LARGE + 2 * MARGIN] = 1;
    if (strays)
        bytes_of(first)[FAR] = 1;
    guard_pages_lift(first);
    guard_pages_free(first);
    guard_pages *second = guarded(4);
    bool clean = untouched(second, GUARD_AFTER);
    for (size_t i = 4 + MARGIN; i <= FAR; i++)
        clean &= bytes_of(second)[i] == 0;
    return clean && saw(second, GUARD_AFTER, sysconf(_SC_PAGESIZE), false);
}

static bool follows_a_good_buffer(void) {
    return leaves_nothing_behind(false);
}

static bool follows_a_stray_write(void) {
    return leaves_nothing_behind(true);
}

TEST(a_buffer_is_guarded_afresh_and_sees_nothing_of_the_one_before) {
    assert_int_equal(status_of(follows_a_good_buffer), 0);
    assert_int_equal(status_of(follows_a_stray_write), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_aligned_size_ends_at_a_page_and_another_starts_at_one),
        cmocka_unit_test(a_write_is_told_from_a_read_and_reaches_the_image),
        cmocka_unit_test(repeated_and_simultaneous_reads_are_no_write),
        cmocka_unit_test(another_fault_goes_where_it_would_have_gone),
        cmocka_unit_test(a_later_handler_does_not_displace_the_guard),
        cmocka_unit_test(a_buffer_is_guarded_afresh_and_sees_nothing_of_the_one_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
