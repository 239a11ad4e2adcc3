#include "agents.h"

#include "hooked_functions.h"
#include "static_tls.h"
#include "workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* A capture reaches so many elements past each operand, where a kernel that overruns it writes.
   An array on the host may end with its last element. */
enum { MARGIN = 256, ALIGNMENT = 64, WAIT_MILLISECONDS = 10, STALLED_SECONDS = 10 };
#define MOST_CAPTURED_BYTES ((uint64_t)2 << 30)
#define MOST_EXTRA_BYTES ((uint64_t)AGENT_LONGEST_BATCH * 64)

struct agents {
    call_table *table;
    char *table_path;
    int listener;
    uint64_t captures;
};

void agents_stop(agents *self) {
    if (self->listener >= 0)
        close(self->listener);
    self->listener = -1;
}

void agents_free(agents *self) {
    if (self->table)
        munmap(self->table, sizeof *self->table);
    agents_stop(self);
    g_free(self->table_path);
    g_free(self);
}

call_table *agents_table(const agents *self) {
    return self->table;
}

/* The space is taken now, since a full disk would otherwise kill the program that writes to it. */
static int new_file(const char *path, uint64_t size) {
    int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    int cause = file < 0 ? errno : posix_fallocate(file, 0, (off_t)size);
    if (!cause)
        return file;
    if (file >= 0)
        close(file);
    unlink(path);
    errno = cause;
    return -1;
}

static bool make_table(agents *self, const char *folder, GError **error) {
    self->table_path = g_build_filename(folder, "calls", NULL);
    int file = new_file(self->table_path, sizeof *self->table);
    void *bytes =
        file < 0 ? MAP_FAILED
                 : mmap(NULL, sizeof *self->table, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (bytes == MAP_FAILED)
        fail_with(error, "cannot write %s (TMPDIR chooses the place): %s", self->table_path,
                  g_strerror(errno));
    if (file >= 0)
        close(file);
    if (bytes == MAP_FAILED)
        return false;
    self->table = bytes;
    hooked_functions_describe(self->table);
    return g_strlcpy(self->table->folder, folder, AGENT_PATH) < AGENT_PATH ||
           fail(error, "the path of the temporary folder is too long; TMPDIR chooses the place");
}

static bool listen_to_agents(agents *self, GError **error) {
    g_autofree char *unique = g_uuid_string_random();
    g_snprintf(self->table->socket_name, sizeof self->table->socket_name, "clblast-conform-%s",
               unique);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    memcpy(address.sun_path + 1, self->table->socket_name, sizeof self->table->socket_name);
    self->listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    return (bind(self->listener, (struct sockaddr *)&address, sizeof address) == 0 &&
            listen(self->listener, SOMAXCONN) == 0) ||
           fail(error, "cannot open a local socket: %s", g_strerror(errno));
}

agents *agents_new(bool check_all, bool check_out_of_order, GError **error) {
    g_autoptr(agents) self = g_new(agents, 1);
    *self = (agents){.listener = -1};
    const char *folder = workspace_temporary(error), *agent = workspace_installed("agent.so");
    if (!folder || !make_table(self, folder, error) || !listen_to_agents(self, error))
        return NULL;
    self->table->check_all = check_all;
    self->table->check_out_of_order = check_out_of_order;
    if (!strchr(agent, ':') && g_file_test(agent, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&self);
    fail_with(error,
              "the dynamic loader cannot be given %s, which is missing or has a colon in its path",
              agent);
    return NULL;
}

/* Each of these is a list with colons, and keeps what the user has in it. */
GStrv agents_environment(const agents *self) {
    const struct {
        const char *name, *item;
        bool comes_last;
    } additions[] = {
        {"LD_AUDIT", workspace_installed("agent.so")},
        {TLS_VARIABLE, phrase(TLS_TUNABLE "%zu", tls_reserve() + TLS_MARGIN), true},
        /* With an auditor, libraries get their thread-local variables from malloc. LeakSanitizer
           misjudges the size of the first such block, and crashes. */
        {"LSAN_OPTIONS", "intercept_tls_get_addr=0"},
    };
    GStrv environment = g_environ_setenv(g_get_environ(), AGENT_VARIABLE, self->table_path, true);
    for (size_t i = 0; i < G_N_ELEMENTS(additions); i++) {
        const char *own = g_getenv(additions[i].name), *item = additions[i].item;
        g_autofree char *list = own && additions[i].comes_last ? g_strjoin(":", own, item, NULL)
                                                               : g_strjoin(":", item, own, NULL);
        environment = g_environ_setenv(environment, additions[i].name, list, true);
    }
    return environment;
}

static bool receive(int line, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = recv(line, (char *)bytes + done, size - done, 0);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

/* Any local user can reach an abstract socket. */
static bool is_own_user(int line) {
    struct ucred peer;
    return getsockopt(line, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0 &&
           peer.uid == geteuid();
}

static bool is_routine(const seen_call *call) {
    return call->function < function_count() && function_at(call->function)->routine;
}

static bool is_sound(const agent_message *message) {
    return message->extra <= MOST_EXTRA_BYTES && message->slot < AGENT_SLOTS + AGENT_FUNCTIONS &&
           is_routine(&message->call) && is_routine(&message->other.call);
}

void agents_serve(agents *self, message_handler *handle, void *context) {
    if (poll(&(struct pollfd){.fd = self->listener, .events = POLLIN}, 1, WAIT_MILLISECONDS) <= 0)
        return;
    int line = accept4(self->listener, NULL, NULL, SOCK_CLOEXEC);
    if (line < 0)
        return;
    setsockopt(line, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = STALLED_SECONDS},
               sizeof(struct timeval));
    agent_message message;
    if (is_own_user(line) && receive(line, &message, sizeof message) && is_sound(&message)) {
        g_autofree unsigned char *extra = g_malloc0(message.extra + 1);
        capture_plan answer = receive(line, extra, message.extra) ? handle(&message, extra, context)
                                                                  : (capture_plan){0};
        send(line, &answer, sizeof answer, MSG_NOSIGNAL);
    }
    close(line);
}

char *agents_capture_path(const agents *self, uint64_t number) {
    return g_strdup_printf("%s/capture-%" G_GUINT64_FORMAT, self->table->folder, number);
}

static uint64_t take_space(capture_plan *plan, uint64_t size) {
    uint64_t start = (plan->file_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    plan->file_size = start + size;
    return start;
}

static bool write_head(int file, const capture_plan *plan, const real_call *call) {
    const agent_message *message = call->message;
    const unsigned char *lists = NULL;
    for (size_t i = 0; i < MAX_ARGUMENTS && !lists; i++)
        lists = call->lists[i];
    return write(file, plan, sizeof *plan) == sizeof *plan &&
           write(file, message, sizeof *message) == sizeof *message &&
           (!lists || write(file, lists, message->extra) == (ssize_t)message->extra);
}

capture_plan agents_plan(agents *self, const real_call *call, unchecked_reason *reason) {
    capture_plan plan = {.number = ++self->captures,
                         .file_size = sizeof plan + sizeof *call->message + call->message->extra};
    size_t margin = call->message->call.on_host ? 0 : MARGIN;
    for (size_t i = 0; i < call->function->operand_count; i++) {
        size_t start = 0, end = 0, size = real_call_element_size(call, i);
        real_call_range(call, i, &start, &end);
        start -= MIN(start, margin);
        end = MIN(end + margin, call->message->buffers[i].size / size);
        plan.parts[i].origin = start * size;
        plan.parts[i].size = (end - start) * size;
        plan.parts[i].before = take_space(&plan, plan.parts[i].size);
        plan.parts[i].after = take_space(&plan, plan.parts[i].size);
    }
    bool fits = plan.file_size <= MOST_CAPTURED_BYTES;
    g_autofree char *path = agents_capture_path(self, plan.number);
    int file = fits ? new_file(path, plan.file_size) : -1;
    if (file < 0 || !write_head(file, &plan, call))
        plan.number = 0;
    if (file >= 0)
        close(file);
    *reason = fits ? UNCHECKED_NO_ROOM : UNCHECKED_TOO_LARGE;
    return plan;
}
