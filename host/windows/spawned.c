#include "spawned.h"

#include "win32.h"

#include <psapi.h>

/* Tells the child the two handles of its channel. */
#define CHANNEL_VARIABLE "CLBLAST_CONFORM_CHANNEL"

enum { PIPE_BYTES = 64 << 10, WAIT_MILLISECONDS = 100 };
enum { REQUESTS, ANSWERS, OUTPUT, INPUT_OF_CHILD, HANDLES };

struct spawned {
    HANDLE process, job;
    HANDLE ends[HANDLES];
    /* The read of answers that is under way. */
    OVERLAPPED reading;
    bool is_reading, channel_ended;
    char bytes[8192];
};

static void close_handle(HANDLE *handle) {
    if (*handle && *handle != INVALID_HANDLE_VALUE)
        CloseHandle(*handle);
    *handle = NULL;
}

void spawned_free(spawned *self) {
    if (self->is_reading) {
        CancelIoEx(self->ends[ANSWERS], &self->reading);
        GetOverlappedResult(self->ends[ANSWERS], &self->reading, &(DWORD){0}, TRUE);
    }
    for (size_t i = 0; i < HANDLES; i++)
        close_handle(&self->ends[i]);
    close_handle(&self->reading.hEvent);
    close_handle(&self->process);
    close_handle(&self->job);
    g_free(self);
}

/* Only a named pipe can be waited for together with a process. */
static bool make_pipes(spawned *self, HANDLE *theirs) {
    g_autofree char *unique = g_uuid_string_random(),
                    *name = g_strconcat("\\\\.\\pipe\\clblast-conform-", unique, NULL);
    self->reading.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL);
    self->ends[ANSWERS] = CreateNamedPipeA(
        name, PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, 0, PIPE_BYTES, 0, NULL);
    theirs[ANSWERS] = CreateFileA(name, GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);
    theirs[INPUT_OF_CHILD] = CreateFileA("NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                         NULL, OPEN_EXISTING, 0, NULL);
    bool made = CreatePipe(&theirs[REQUESTS], &self->ends[REQUESTS], NULL, PIPE_BYTES) &&
                CreatePipe(&self->ends[OUTPUT], &theirs[OUTPUT], NULL, PIPE_BYTES);
    for (size_t i = 0; made && i < HANDLES; i++)
        made = SetHandleInformation(theirs[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return made;
}

/* As a C runtime splits it again. */
static wchar_t *command_line(char **arguments) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (; *arguments; arguments++) {
        g_string_append(line, line->len ? " \"" : "\"");
        for (const char *at = *arguments; *at; at++) {
            if (*at == '"' || (*at == '\\' && strchr("\"", at[strspn(at, "\\")])))
                g_string_append_c(line, '\\');
            g_string_append_c(line, *at);
        }
        g_string_append_c(line, '"');
    }
    return win32_wide(line->str);
}

static GArray *environment_block(char **environment, const HANDLE *theirs) {
    g_autofree char *handles =
        g_strdup_printf("%zu %zu", (size_t)theirs[REQUESTS], (size_t)theirs[ANSWERS]);
    g_auto(GStrv) all = g_environ_setenv(g_strdupv(environment), CHANNEL_VARIABLE, handles, true);
    GArray *block = g_array_new(true, false, sizeof(wchar_t));
    for (char **pair = all; *pair; pair++) {
        g_autofree wchar_t *wide = win32_wide(*pair);
        g_array_append_vals(block, wide, (guint)wcslen(wide) + 1);
    }
    return block;
}

/* The list keeps it from inheriting the pipes of a child that another thread is starting. The job
   ends it when this process ends. */
static bool create(spawned *self, char **arguments, char **environment, HANDLE *theirs) {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    g_autofree void *attributes = g_malloc(size);
    InitializeProcThreadAttributeList(attributes, 1, 0, &size);
    UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, theirs,
                              HANDLES * sizeof *theirs, NULL, NULL);
    STARTUPINFOEXW start = {.StartupInfo = {.cb = sizeof start,
                                            .dwFlags = STARTF_USESTDHANDLES,
                                            .hStdInput = theirs[INPUT_OF_CHILD],
                                            .hStdOutput = theirs[OUTPUT],
                                            .hStdError = theirs[OUTPUT]},
                            .lpAttributeList = attributes};
    g_autofree wchar_t *line = command_line(arguments);
    g_autoptr(GArray) block = environment_block(environment, theirs);
    PROCESS_INFORMATION made;
    bool created = CreateProcessW(NULL, line, NULL, NULL, TRUE,
                                  CREATE_SUSPENDED | DETACHED_PROCESS | CREATE_UNICODE_ENVIRONMENT |
                                      EXTENDED_STARTUPINFO_PRESENT,
                                  block->data, NULL, &start.StartupInfo, &made);
    DWORD cause = GetLastError();
    DeleteProcThreadAttributeList(attributes);
    SetLastError(cause);
    if (!created)
        return false;
    self->process = made.hProcess;
    self->job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    SetInformationJobObject(self->job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(self->job, self->process);
    ResumeThread(made.hThread);
    CloseHandle(made.hThread);
    return true;
}

spawned *spawned_start(char **arguments, char **environment, GError **error) {
    spawned *self = g_new0(spawned, 1);
    HANDLE theirs[HANDLES] = {0};
    if (!make_pipes(self, theirs) || !create(self, arguments, environment, theirs)) {
        fail_with(error, "cannot start %s: %s", arguments[0], win32_error_text(GetLastError()));
        g_clear_pointer(&self, spawned_free);
    }
    for (size_t i = 0; i < HANDLES; i++)
        close_handle(&theirs[i]);
    return self;
}

int spawned_reap(spawned *self) {
    DWORD status = 0;
    if (WaitForSingleObject(self->process, 0) == WAIT_TIMEOUT)
        TerminateProcess(self->process, STATUS_CONTROL_C_EXIT);
    WaitForSingleObject(self->process, INFINITE);
    GetExitCodeProcess(self->process, &status);
    TerminateJobObject(self->job, STATUS_CONTROL_C_EXIT);
    return (int)status;
}

static bool write_all(HANDLE pipe, const char *bytes, size_t size) {
    return WriteFile(pipe, bytes, (DWORD)size, &(DWORD){0}, NULL);
}

void spawned_send(spawned *self, const char *bytes, size_t size) {
    write_all(self->ends[REQUESTS], bytes, size);
}

void spawned_close(spawned *self) {
    close_handle(&self->ends[REQUESTS]);
}

static DWORD printed_bytes(const spawned *self) {
    DWORD waiting = 0;
    return PeekNamedPipe(self->ends[OUTPUT], NULL, 0, NULL, &waiting, NULL) ? waiting : 0;
}

bool spawned_wait(spawned *self, GString *received) {
    if (!self->is_reading && !self->channel_ended) {
        self->is_reading =
            ReadFile(self->ends[ANSWERS], self->bytes, sizeof self->bytes, NULL, &self->reading) ||
            GetLastError() == ERROR_IO_PENDING;
        self->channel_ended = !self->is_reading;
    }
    /* If several are ready, the wait tells of the first. */
    HANDLE watched[] = {self->reading.hEvent, self->process, win32_interrupt_event()};
    DWORD first = !self->is_reading, end = watched[2] ? 3 : 2;
    DWORD ready = first + WaitForMultipleObjects(end - first, watched + first, FALSE,
                                                 printed_bytes(self) ? 0 : WAIT_MILLISECONDS);
    if (ready != 0)
        return ready == 1;
    DWORD count = 0;
    self->channel_ended = !GetOverlappedResult(self->ends[ANSWERS], &self->reading, &count, FALSE);
    self->is_reading = false;
    g_string_append_len(received, self->bytes, count);
    return false;
}

size_t spawned_read_output(spawned *self, char *bytes, size_t room) {
    DWORD count = (DWORD)MIN(printed_bytes(self), room);
    return count && ReadFile(self->ends[OUTPUT], bytes, count, &count, NULL) ? count : 0;
}

size_t spawned_resident_bytes(const spawned *self) {
    PROCESS_MEMORY_COUNTERS memory = {0};
    GetProcessMemoryInfo(self->process, &memory, sizeof memory);
    return memory.WorkingSetSize;
}

char *spawned_describe_status(int status) {
    static const struct {
        DWORD code;
        const char *meaning;
    } faults[] = {{0xC0000005, "an access violation"},
                  {0xC000001D, "an illegal instruction"},
                  {0xC000007B, "a DLL for another processor, such as a 32-bit one"},
                  {0xC0000094, "a division by zero"},
                  {0xC00000FD, "a stack overflow"},
                  {0xC0000135, "a DLL that is missing"},
                  {0xC0000139, "a DLL that lacks a function"},
                  {0xC000013A, "a kill from outside"},
                  {0xC0000374, "a damaged heap"},
                  {0xC0000409, "an abort"},
                  {0xE06D7363, "an uncaught C++ exception"}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        if (faults[i].code == (DWORD)status)
            return g_strdup_printf("died of %s (0x%08X)", faults[i].meaning, (unsigned)status);
    return g_strdup_printf(status < 0 ? "died of the exception 0x%08X" : "exited with status %u",
                           (unsigned)status);
}

bool spawned_status_is_kill(int status) {
    return (DWORD)status == STATUS_CONTROL_C_EXIT;
}

static HANDLE from_parent, to_parent;

bool spawned_adopt_channel(void) {
    const char *handles = g_getenv(CHANNEL_VARIABLE);
    char *second = NULL;
    if (!handles)
        return false;
    from_parent = GSIZE_TO_POINTER(g_ascii_strtoull(handles, &second, 10));
    to_parent = GSIZE_TO_POINTER(g_ascii_strtoull(second, NULL, 10));
    return SetHandleInformation(from_parent, HANDLE_FLAG_INHERIT, 0) &&
           SetHandleInformation(to_parent, HANDLE_FLAG_INHERIT, 0);
}

bool spawned_write_to_parent(const char *bytes, size_t size) {
    return write_all(to_parent, bytes, size);
}

size_t spawned_read_from_parent(char *bytes, size_t room) {
    DWORD count = 0;
    return ReadFile(from_parent, bytes, (DWORD)room, &count, NULL) ? count : 0;
}
