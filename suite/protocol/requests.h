/* What the supervisor asks of a worker, through the channel of host/channel.h. The worker gets its
   set-up as its one argument, and sends a sign of life as each call begins and while the driver
   compiles.

   {"do": "devices", "avoid": {...}}                     {"devices": [...]}
   {"do": "database"}                                    {"database": [...]}
   {"do": "calibrate", "binding": B}                     members to add to the binding's set-up
   {"do": "describe", "binding": B}                      what was loaded
   {"do": "parameters", "binding": B, "function": F}     F's program: its defines and checksum
   {"do": "tuned", ..., "defines": TEXT}                 whether the device has its own entry
   {"do": "case", "binding": B, "case": TEXT}            an outcome
   {"do": "scenario", "binding": B, "name": N, ...}      an outcome

   A scenario may use the devices whose ids are in "available"; without that member, a driver's
   virtual ones. */
#pragma once

#define REQUEST_DEVICES "devices"
#define REQUEST_DATABASE "database"
#define REQUEST_CALIBRATE "calibrate"
#define REQUEST_DESCRIBE "describe"
#define REQUEST_PARAMETERS "parameters"
#define REQUEST_TUNED "tuned"
#define REQUEST_CASE "case"
#define REQUEST_SCENARIO "scenario"
