/* What the doctor found, stage by stage. Every string is a literal or interned. */
#pragma once

#include "report.h"

typedef struct {
    const char *id; /* docs/troubleshooting.md explains each */
    const char *seen, *cause, *fix;
    const char *tried; /* what the doctor did to confirm the cause or rule others out; or NULL */
} fault;

/* Adds a line to `tried`. */
void fault_tried(fault *self, const char *sentence);

typedef struct {
    const char *id, *title;
    GPtrArray *facts;
    GArray *faults;      /* fault */
    const char *not_run; /* why, or NULL */
    const char *caveat;  /* a sentence for the verdict, on what is no fault; or NULL */
    double seconds;
} stage_report;

typedef struct {
    GPtrArray *stages; /* stage_report */
} diagnosis;

diagnosis *diagnosis_new(void);
void diagnosis_free(diagnosis *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(diagnosis, diagnosis_free)

stage_report *diagnosis_add_stage(diagnosis *self, const char *id, const char *title);
unsigned diagnosis_fault_count(const diagnosis *self);

/* A repeat of an earlier fact or fault adds nothing. */
#define stage_fact(stage, ...) names_add_once((stage)->facts, phrase(__VA_ARGS__))
void stage_caveat(stage_report *self, const char *sentence);
void stage_add_fault(stage_report *self, fault found);

/* Takes the members of a fault. It is false, for `return stage_fault(...)`. */
#define stage_fault(stage, ...) (stage_add_fault(stage, (fault){__VA_ARGS__}), false)

/* The same as a statement. */
#define stage_notice(stage, ...) stage_add_fault(stage, (fault){__VA_ARGS__})

/* All of these hide the home folder and the user's name. */
char *diagnosis_mask(const char *text);
char *diagnosis_text(const diagnosis *self);
char *diagnosis_faults_text(const diagnosis *self);
char *diagnosis_json(const diagnosis *self);
report *diagnosis_report(const diagnosis *self);

/* A word of a command, quoted if a shell needs that. */
const char *phrase_quoted(const char *word);

/* Sorts the names, and gives the first few and how many more there are. */
const char *phrase_list(GPtrArray *names);
