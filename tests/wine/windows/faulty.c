/* A stand-in DLL whose SSWAP has the fault that the variable FAULT names. Its other functions are
   forwarded to clblast.dll. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* An import makes Windows load the real library from this one's folder. */
__declspec(dllimport) int CLBlastClearCache(void);

int CLBlastSswap(void) {
    const char *fault = getenv("FAULT");
    if (fault && strcmp(fault, "hang") == 0) {
        fclose(fopen("hanging", "w"));
        Sleep(INFINITE);
    }
    if (fault && strcmp(fault, "abort") == 0)
        abort();
    *(volatile int *)NULL = 0;
    return CLBlastClearCache();
}
