#include "process.h"

#include "files.h"
#include "names.h"
#include "win32.h"

#include <fcntl.h>
#include <io.h>
#include <tlhelp32.h>

static char **own_arguments;
static UINT earlier_code_page;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(earlier_code_page);
}

char **process_begin(G_GNUC_UNUSED char **arguments) {
    /* Children inherit this, so that no crash and no missing DLL opens a dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    _set_error_mode(_OUT_TO_STDERR);
    _setmode(_fileno(stdout), _O_BINARY);
    DWORD mode = 0;
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    if (GetConsoleMode(output, &mode)) {
        SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        earlier_code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        atexit(restore_console);
    }
    /* Unless LANG names an encoding, GLib asks the console for one, and aborts on the error that
       Wine gives where there is no console. */
    if (!GetConsoleOutputCP() && GetLastError() != ERROR_INVALID_HANDLE)
        g_setenv("LANG", "C.UTF-8", true);
    own_arguments = g_win32_get_command_line();
    return own_arguments;
}

const char *process_name(void) {
    return own_arguments[0];
}

static PROCESSENTRY32W entry_of(HANDLE snapshot, DWORD id) {
    PROCESSENTRY32W entry = {.dwSize = sizeof entry};
    for (BOOL more = Process32FirstW(snapshot, &entry); more;
         more = Process32NextW(snapshot, &entry))
        if (entry.th32ProcessID == id)
            return entry;
    return (PROCESSENTRY32W){0};
}

static void *find_shell(G_GNUC_UNUSED void *unused) {
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32W parent =
        entry_of(snapshot, entry_of(snapshot, GetCurrentProcessId()).th32ParentProcessID);
    CloseHandle(snapshot);
    g_autofree char *name = win32_narrow(parent.szExeFile);
    bool is_powershell =
        names_any_glob((const char *const[]){"powershell*.exe", "pwsh.exe", NULL}, name);
    return GINT_TO_POINTER(is_powershell                 ? SHELL_POWERSHELL
                           : names_glob("*sh.exe", name) ? SHELL_POSIX
                                                         : SHELL_CMD);
}

shell_kind process_shell(void) {
    static GOnce once = G_ONCE_INIT;
    return (shell_kind)GPOINTER_TO_INT(g_once(&once, find_shell, NULL));
}

static LONG WINAPI show_crash(EXCEPTION_POINTERS *crash) {
    const char *address = crash->ExceptionRecord->ExceptionAddress;
    HMODULE module = NULL;
    char path[MAX_PATH] = "";
    if (GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, address, &module) &&
        GetModuleFileNameA(module, path, sizeof path))
        fprintf(stderr, "%s(+0x%tx)\n", files_name(path), address - (const char *)module);
    fflush(stderr);
    TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

void process_show_crashes(void) {
    SetUnhandledExceptionFilter(show_crash);
}

/* Windows has no setting for the first, and gives no process huge pages unasked. */
void process_keep_freed_memory(void) {}

void process_avoid_huge_pages(void) {}

void process_favour_throughput(void) {}

/* A DLL may have a C runtime, and so a heap, of its own. */
long process_heap_in_use(void) {
    return 0;
}
