/* A stand-in for a CLBlast that has every API. It wraps the real library, adds a small Netlib API
   of its own, which no packaged CLBlast has, and has the one fault that the variable FAULT names.
 */
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

bool fault_is(const char *name);

/* Whether FAULT is "called_by:" and a glob for the file that holds this return address. */
bool fault_is_for_caller(const void *address);

/* Throws what CLBlast's own Netlib API throws for a status. */
void throw_status(int status);

#ifdef __cplusplus
}
#endif
