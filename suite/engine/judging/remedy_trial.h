/* Tries a workaround on the device before it is offered. */
#pragma once

#include "device_run.h"

/* Runs the remedies for a case that shows the defect, and notes in the record the first that is
   right, or else why none is. `job` must be idle. */
void remedy_trial_make(const device_run *run, session *job, const defect *known,
                       const blas_case *call, defect_record *record);

/* The same for a call that was seen with other data. Its remedies prove something only if it goes
   wrong on generated data too. */
void remedy_trial_make_if_wrong(const device_run *run, const defect *known, const blas_case *call,
                                defect_record *record);

/* Once for each defect that has shown in the run, with its smallest case. */
void remedy_trial_make_all(const device_run *run);
