#include "worker.h"

#include "process.h"

int main(int count, char **arguments) {
    /* Returning runs the library's destructors, so that a crash in them shows. */
    return worker_serve(count == 2 ? process_begin(arguments)[1] : "");
}
