/* What the supervisor asks of a worker, through the channel of host/channel.h. The worker gets its
   set-up as its one argument, and sends signs of life while the driver compiles.

   {"do": "devices", "avoid": {...}}                     {"devices": [...]}
   {"do": "database"}                                    {"database": [...]}
   {"do": "calibrate", "binding": B}                     members to add to the binding's set-up
   {"do": "describe", "binding": B}                      what was loaded
   {"do": "parameters", "binding": B, "function": F}     F's program: its defines and checksum
   {"do": "tuned", ..., "defines": TEXT}                 whether the device has its own entry
   {"do": "identity", "binding": B}                      what CLBlast looks the device up by
   {"do": "try_probes", "binding": B}                    an error unless those of --coverage work
   {"do": "case", "binding": B, "case": TEXT}            an outcome
   {"do": "case", ..., "then": [TEXT...]}                also one for some of those, in order.
                                                         All but the last have "more". A step of
                                                         step_file.h counts from the next one due
   {"do": "launches", ..., "then": [TEXT...]}            likewise, each with the kernels that
                                                         the call launches; none of them runs
   {"do": "records", ..., "then": [TEXT...]}             one outcome, whose "measured" lists what
                                                         recording.h makes of each case
   {"do": "scenario", "binding": B, "name": N, ...}      an outcome

   For `bench`, each with "case" and answered by an outcome, whose figures
   timed_call.h lists:
   {"do": "prepare"}                                     keeps the call ready for the last three
   {"do": "prepare_again"}                               the same, for samples alone
   {"do": "sample"}
   {"do": "judge"}                                       of the last call that was timed
   {"do": "yardsticks"}                                  OpenBLAS and the device's own limits

   For `watch`, each answered by an outcome:
   {"do": "captured", "capture": FILE, "shows_data": B}  judges the file; it needs no device
   {"do": "replay", "capture": FILE, "case": TEXT}       makes its call again

   A scenario may use the devices whose ids are in "available"; without that member, a driver's
   virtual ones. */
#pragma once

enum { MOST_CASES_IN_A_TURN = 64 };

#define REQUEST_DEVICES "devices"
#define REQUEST_DATABASE "database"
#define REQUEST_CALIBRATE "calibrate"
#define REQUEST_DESCRIBE "describe"
#define REQUEST_PARAMETERS "parameters"
#define REQUEST_TUNED "tuned"
#define REQUEST_IDENTITY "identity"
#define REQUEST_TRY_PROBES "try_probes"
#define REQUEST_CASE "case"
#define REQUEST_LAUNCHES "launches"
#define REQUEST_RECORDS "records"
#define REQUEST_SCENARIO "scenario"
#define REQUEST_PREPARE "prepare"
#define REQUEST_PREPARE_AGAIN "prepare_again"
#define REQUEST_SAMPLE "sample"
#define REQUEST_JUDGE "judge"
#define REQUEST_YARDSTICKS "yardsticks"
#define REQUEST_CAPTURED "captured"
#define REQUEST_REPLAY "replay"
