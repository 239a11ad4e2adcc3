/* Prints the program for `replay --emit`. It is an executable of its own because it needs OpenBLAS,
   without which clblast-conform must still start. */
#include "case_text.h"
#include "process.h"
#include "source.h"

#include <stdio.h>

int main(int count, char **arguments) {
    arguments = process_begin(arguments);
    binding_id through = count == 4 || count == 5 ? binding_named(arguments[1]) : BINDING_COUNT;
    if (through == BINDING_COUNT) {
        fputs("usage: reproducer BINDING PLATFORM:DEVICE CASE [preprocessed]\n", stderr);
        return 2;
    }
    g_autoptr(GError) error = NULL;
    blas_case call;
    g_autofree char *program = case_parse(arguments[3], &call, &error)
                                   ? program_for(&call, through, arguments[2], count == 5, &error)
                                   : NULL;
    fputs(program ? program : error->message, program ? stdout : stderr);
    return program ? 0 : 2;
}
