/* prober.so is preloaded into a program that uses CLBlast, and gives its kernels probes. */
#pragma once

/* The variable that names the folder of probe_folder.h. */
#define PROBER_FOLDER "CONFORM_PROBE_FOLDER"
