/* Prints the program for `replay --emit`. It is an executable of its own because it needs OpenBLAS,
   without which clblast-conform must still start. */
#include "case_text.h"
#include "program.h"

#include <stdio.h>

int main(int count, char **arguments) {
    if (count != 4) {
        fputs("usage: reproducer c|java PLATFORM:DEVICE CASE\n", stderr);
        return 2;
    }
    g_autoptr(GError) error = NULL;
    blas_case call;
    g_autofree char *program =
        case_parse(arguments[3], &call, &error)
            ? program_for(&call, g_str_equal(arguments[1], "java"), arguments[2], &error)
            : NULL;
    fputs(program ? program : error->message, program ? stdout : stderr);
    return program ? 0 : 2;
}
