/* The options of each binding in Java: their positions in its row, and the one that all share. */
#pragma once

enum { JAVA_CLASSPATH, JAVA_HOME };

#define JAVA_HOME_OPTION                                                                           \
    {                                                                                              \
        .name = "java-home", .value = "DIR",                                                       \
        .help =                                                                                    \
            "The JVM. The default is the JDK of the build, then JAVA_HOME, then that of `java`."   \
    }
