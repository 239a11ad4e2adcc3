/* Starts a command in a process group of its own, signals it, and prints what its program got.

   `signals send COMMAND...` does that. The program is `signals count`. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Real-time signals queue up and keep their order, so none is lost or counted twice by chance. */
#define TO_GROUP (SIGRTMIN + 1)
#define TO_PROCESS (SIGRTMIN + 2)
#define LAST (SIGRTMIN + 3)

static int count(void) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    siginfo_t got = {0};
    int counts[NSIG] = {0};
    for (putchar('.'); got.si_signo != LAST; putchar('.')) {
        fflush(stdout);
        if (sigtimedwait(&all, &got, &(struct timespec){.tv_sec = 30}) < 0)
            return 1;
        counts[got.si_signo]++;
    }
    fprintf(stderr, "got: group %d, process %d, SIGTERM %d, SIGALRM %d, SIGWINCH %d, value %d\n",
            counts[TO_GROUP], counts[TO_PROCESS], counts[SIGTERM], counts[SIGALRM],
            counts[SIGWINCH], got.si_value.sival_int);
    return 0;
}

/* Each signal is sent once the program has answered the one before. */
static int send_all(char **command) {
    int ends[2];
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child == 0) {
        if (setpgid(0, 0) == 0 && dup2(ends[1], STDOUT_FILENO) >= 0)
            execvp(command[0], command);
        _exit(1);
    }
    if (child < 0)
        return 1;
    close(ends[1]);
    const int steps[][2] = {{-child, TO_GROUP}, {child, TO_PROCESS}, {-child, SIGTERM},
                            {-child, SIGALRM},  {child, SIGWINCH},   {child, TO_GROUP}};
    char answer = 0;
    for (size_t i = 0; read(ends[0], &answer, 1) == 1; i++)
        if (i < sizeof steps / sizeof *steps)
            kill(steps[i][0], steps[i][1]);
        else if (i == sizeof steps / sizeof *steps)
            sigqueue(child, LAST, (union sigval){.sival_int = 7});
    return waitpid(child, NULL, 0) != child;
}

int main(int argument_count, char **arguments) {
    return argument_count > 2 && strcmp(arguments[1], "send") == 0 ? send_all(arguments + 2)
                                                                   : count();
}
