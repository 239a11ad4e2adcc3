/* The positions of the binding's options in its row. */
#pragma once

enum { JAVA_CLASSPATH, JAVA_HOME };

/* What --clblast calls the copy of CLBlast in the jar. */
#define JAVA_BUNDLED "bundled"
