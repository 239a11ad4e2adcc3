/* One mutant, against our cases and against CLBlast's own test programs. */
#pragma once

#include "mutants.h"

typedef enum { SURVIVED, KILLED, DOES_NOT_BUILD, INCONCLUSIVE } fate;

/* The most programs to try for one mutant, and the most cases in each. */
typedef struct {
    int programs, cases;
} trial_effort;

typedef struct {
    fate fate;
    /* The first finding that is no known defect, or how much was tried. */
    char *evidence;
    failure_kind kind;
    const function *killer;
} trial_result;

trial_result trial_ours(const device_run *run, const mutant *which, trial_effort effort);

/* A few small cases on another device, such as a slow simulator. A finding counts only if the case
   has none there without the mutant. */
trial_result trial_elsewhere(const device_run *run, const mutant *which);

/* Runs the clblast_test_x* programs of a few routines that use the line, first that of `killer`. */
fate trial_peer(const device_run *run, const mutant *which, const function *killer);
