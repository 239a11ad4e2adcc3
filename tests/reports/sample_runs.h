/* Small reports with digests, failures by case and records of defects, made from a line of text. */
#pragma once

#include "samples.h"

enum { SAMPLE_CASES = 4 };

/* `library` stands for the file, and so for its checksum too.

   `tests` is like "a= b=nan/y@0,1:x+crash/@2": a passed, and in b the defect x gave NaN in y in the
   first two cases, and the third crashed. A test has SAMPLE_CASES cases; with a ' after its name
   they are other ones.

   `defects` is the library's list, like "x y~ z! w?": x was tried, y is intermittent, z cannot
   happen, and w was not tried. With % it shows partly, and with * its results are undefined. */
report *sample_run(const char *library, const char *tests, const char *defects);

defect_record *sample_record(const report *self, const char *id);

/* The same run, as release 0.1 would have reported it. */
report *sample_as_released(const report *self);

/* What console_summary prints; interned. */
const char *sample_summary(const report *self, bool verbose);
