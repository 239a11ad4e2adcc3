/* Runs a user's program, and judges its calls of CLBlast. */
#pragma once

#include "report.h"
#include "target.h"

typedef struct {
    char **command;
    const target_options *options; /* with at most one device for --as-device */
    bool check_all, check_out_of_order, shows_data;
    /* Is called last before the program starts, and can prevent that. */
    bool (*prepare)(void *context, GError **error);
    void *context;
} watch_request;

/* `record` gets the text of a file for --cases, or NULL if no call was valid. */
report *watch_program(const watch_request *request, char **record, GError **error);
