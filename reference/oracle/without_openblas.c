/* For the process that tests a host library. An OpenBLAS beside that would take over some of its
   calls, since both have the same names. */
#include "host_speed.h"

void reference_accelerate(G_GNUC_UNUSED reference *row) {}

void host_speed_use_threads(G_GNUC_UNUSED int threads) {}

double host_speed_seconds(G_GNUC_UNUSED const problem *self, G_GNUC_UNUSED int threads) {
    return 0;
}
