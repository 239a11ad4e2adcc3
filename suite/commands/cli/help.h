/* --help and the man page, from the tables of commands and options. */
#pragma once

#include "commands.h"

/* For one command, or with NULL for the program. */
void help_print(const command *which);

void help_print_man_page(void);
