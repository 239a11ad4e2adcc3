/* What the name of a card tells about it, when CLBlast's database has no entry of that name. */
#pragma once

#include "identity.h"

/* Sentences that say which defaults of `all`, an array of identity, such a card gets, and how its
   owner can tell; interned. NULL if the name shows no vendor. */
const char *card_names_defaults(const GArray *all, const char *card);

/* Whether `title` has `card` only as the start of another model's name, as "GTX 1050 Ti" has
   "GTX 1050", and "A100" has "A10". */
bool card_names_is_sibling(const char *title, const char *card);
