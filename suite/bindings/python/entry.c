/* What worker.py calls in python_worker.so. */
#include "interpreter.h"
#include "worker.h"

int conform_python_serve(const char *setup, interpreter_handler *handler);
void conform_python_reply(const char *reply);

int conform_python_serve(const char *setup, interpreter_handler *handler) {
    interpreter_attach(handler);
    return worker_serve(setup);
}

void conform_python_reply(const char *reply) {
    interpreter_receive(reply);
}
