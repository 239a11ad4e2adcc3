/* Finds the device that a user means. */
#pragma once

#include "identity.h"
#include "support.h"

/* The one of `all`, an array of identity, that `text` names in any letter case: by its whole title,
   by its whole name, by the model that its name ends in, by a part of its title, or by words that
   all occur there. If the first of these ways that fits any fits several, or none does, the error
   says what a card without an entry gets, and lists the nearest. */
const identity *identity_choose(const GArray *all, const char *text, GError **error);

/* A warning if `chosen` may be another model than `text` means; else NULL. Interned. */
const char *identity_choice_doubt(const GArray *all, const char *text, const identity *chosen);

/* Whether each word of `text` occurs in a device's name, whatever its spaces and punctuation. */
bool identity_name_fits(const char *name, const char *text);
