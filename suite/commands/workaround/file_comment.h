/* What an emitted file says about itself. */
#pragma once

#include "workaround.h"

/* Appends a paragraph for each change that was made, and the remarks. */
void file_comment_changes(const workaround *whole, GString *text);

/* The whole first comment, as lines without the language's marks. */
char *file_comment(const workaround *whole, binding_id through);
