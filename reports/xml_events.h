/* An XML file as a stream of elements, so that memory does not grow with the file. */
#pragma once

#include "fail.h"

typedef struct xml_attributes xml_attributes;

/* A copy of the value, or NULL. */
char *xml_attribute(const xml_attributes *self, const char *name);

/* A listener stops the reading by failing. `text` is what followed the latest opening tag. */
typedef struct {
    bool (*open)(void *context, const char *element, const xml_attributes *, GError **);
    bool (*close)(void *context, const char *element, const char *text, GError **);
    void *context;
} xml_listener;

/* A DOCTYPE is an error, so no entity is ever declared or fetched. Errors name the file. */
bool xml_events_read(const char *path, size_t most_bytes, const xml_listener *listener,
                     GError **error);
