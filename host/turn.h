/* Lets the workers of one run use a device by turns. This only saves time: nothing is wrong if two
   use it at once, so a worker that has died or hangs in its turn holds up no other for long. */
#pragma once

/* Waits for the turn, or takes it after half a second. */
void turn_take(void);

/* Does nothing unless this thread has the turn. */
void turn_give_up(void);
