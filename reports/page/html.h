/* A report or a comparison as one web page that needs no other file. */
#pragma once

#include "overview.h"

char *html_of(const overview *whole);

/* Every page has the first, and one of a run in which no test has run the second too. */
#define HTML_OWN_MARK " clblast-conform</title>\n"
#define HTML_PENDING_MARK "<meta name=\"results\" content=\"pending\">"
