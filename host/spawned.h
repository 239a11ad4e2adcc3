/* The system's side of child.h and channel.h. */
#pragma once

#include "support.h"

typedef struct spawned spawned;

/* A process with a channel, whose standard output and error go to one pipe. Ctrl-C does not reach
   it, and it does not outlive this one. */
spawned *spawned_start(char **arguments, char **environment, GError **error);

/* Ends it and its descendants if they still run, and gives its status, which is 0 for success. */
int spawned_reap(spawned *self);

/* It must have been reaped. */
void spawned_free(spawned *self);

void spawned_send(spawned *self, const char *bytes, size_t size);

/* Lets the process see the end of its channel. */
void spawned_close(spawned *self);

/* Waits for up to a tenth of a second, or until there is an interrupt or something to read. It
   appends what came through the channel. True once the process has ended and all of that has been
   read. */
bool spawned_wait(spawned *self, GString *received);

/* What it has printed, without waiting. */
size_t spawned_read_output(spawned *self, char *bytes, size_t room);

size_t spawned_resident_bytes(const spawned *self);

/* "died of SIGSEGV (Segmentation fault)", "exited with status 3". */
char *spawned_describe_status(int status);

/* Whether no program could have ended so by a fault of its own. */
bool spawned_status_is_kill(int status);

/* In the child. Each is false, or 0, if there is no channel or its other end has gone. */
bool spawned_adopt_channel(void);
bool spawned_write_to_parent(const char *bytes, size_t size);
size_t spawned_read_from_parent(char *bytes, size_t room);
