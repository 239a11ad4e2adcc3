/* CLBlast with an SSCAL that first does what the variable UNRULY says. */
#include <clblast_c.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int asked_to(const char *what) {
    const char *order = getenv("UNRULY");
    return order && strcmp(order, what) == 0;
}

/* Leaves a temporary file as a compiler would, puts its process id in the file `waiting`, and goes
   on once the file `proceed` exists. */
static void wait_for_the_test(void) {
    FILE *note = fopen("waiting.part", "w");
    fprintf(note, "%d", getpid());
    fclose(note);
    char litter[4096];
    snprintf(litter, sizeof litter, "%s/litter-XXXXXX", getenv("TMPDIR"));
    close(mkstemp(litter));
    rename("waiting.part", "waiting");
    while (access("proceed", F_OK) != 0)
        usleep(10000);
}

/* It goes round the C library's functions, so that it counts as a driver's output. */
static void flood(void) {
    static char noise[1 << 20];
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (char)(i * 7);
    for (int i = 0; i < 8; i++)
        syscall(SYS_write, i % 2 ? STDOUT_FILENO : STDERR_FILENO, noise, sizeof noise);
}

static void die(void) {
    raise(SIGKILL);
}

CLBlastStatusCode CLBlastSscal(const size_t n, const float alpha, cl_mem x_buffer,
                               const size_t x_offset, const size_t x_inc, cl_command_queue *queue,
                               cl_event *event) {
    static int calls;
    if (asked_to("wait"))
        wait_for_the_test();
    if ((asked_to("flood") && calls < 4) || asked_to("flood and die"))
        flood();
    if (asked_to("flood and die"))
        die();
    if (asked_to("die at exit") && calls == 0)
        atexit(die);
    calls++;
    __typeof__(CLBlastSscal) *real = NULL;
    *(void **)&real = dlsym(dlopen("libclblast.so.1", RTLD_NOW), "CLBlastSscal");
    return real(n, alpha, x_buffer, x_offset, x_inc, queue, event);
}
