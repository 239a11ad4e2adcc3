/* Made-up source trees, whose database has only Xgemm in single precision. */
#pragma once

#include "trial.h"

/* Values for Xgemm. With the second, SYRK has a known defect. */
#define SOUND "0, 1, 16, 2, 8, 8, 16, 8, 8, 16, 0, 0, 0, 0, 1, 1"
#define REGISTER_TILED "1, 2, 1, 1, 4, 4, 8, 4, 4, 8, 0, 0, 0, 0, 1, 1"
#define RANK_K "rank-k-skips-wrong-triangle"

/* A tree with the GPUs "Acme Anvil <1>" and "Acme Hammer", and a sound default. Returns its path.
 */
const char *tree_with(const char *name, const char *anvil, const char *hammer);
