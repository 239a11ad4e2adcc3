/* Made-up reports that stand in for real runs, with all that the page has to show. */
#pragma once

#include "report.h"

/* A run of CLBlast 1.5.3 on two devices, with known defects only. It has `aspects` tests of each
   function by each binding on each device, and is the one shard of its run. */
report *made_up_baseline(unsigned aspects);

/* The same with CLBlast 1.5.2, which has one more known defect, a wrong DAXPY, and a crash in SGEMM
   on the second device. */
report *made_up_run(unsigned aspects);

/* A run on one device through five bindings, of AXPY, GEMMSTRIDEDBATCHED and HAD. `direct` has a
   failure in AXPY, `jni` was not there, and `extra1` has no HAD. The program knows nothing of
   `extra1` to `extra3`. */
report *made_up_bindings(void);

#define MADE_UP_MARKUP "</script><img src=x onerror=document.title='ran'><!--\"&amp;?#%@2"

/* A run in which every text ends in MADE_UP_MARKUP. */
report *made_up_markup(void);
