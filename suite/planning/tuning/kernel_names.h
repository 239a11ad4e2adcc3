/* The names under which CLBlast launches kernels. */
#pragma once

/* Of every release up to 1.7.0, ending in NULL. */
extern const char *const kernel_names[];
