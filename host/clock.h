/* Time, more finely than in GLib's microseconds. */
#pragma once

/* Since some moment in the past; it never goes back. */
double clock_seconds(void);
