/* Finds the device that a user means. */
#pragma once

#include "identity.h"
#include "support.h"

/* The one of `all`, an array of identity, that `text` names in any letter case: by its whole title,
   by its whole name, by a part of its title, or by words that all occur there. If the first of
   these ways that fits any fits several, or none does, the error lists the nearest. */
const identity *identity_choose(const GArray *all, const char *text, GError **error);
