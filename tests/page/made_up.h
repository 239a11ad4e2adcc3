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

/* The later run has a regression in SAXPY, a fix of ISAMAX, no test of SSCAL, and a race that did
   not show again. In both, SCOPY was the same for --changed, and `netlib` skipped the test in which
   SGEMV is wrong. */
report *made_up_update(bool later);

/* SGEMV alone on 236 devices, of which every seventh is wrong: in the later run an RTX 4090 among
   them, and in the earlier one others. */
report *made_up_sweep(bool later);

/* Four sizes each of six functions: three are slower, from two causes, one is faster, and one lies
   at the threshold. */
report *made_up_speed(void);
