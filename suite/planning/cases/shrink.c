#include "shrink.h"

#include "case_builder.h"
#include "tuning_sets.h"

#include <string.h>

/* Data follows a case's text, so a smaller case can pass by luck. Each gets this many data sets. */
enum { SEEDS = 3 };

/* A placement from here on is about indices of 32 bits. Values on the way up to it would each take
   gigabytes, and some would send a faulty kernel outside the library's own buffers. */
enum { FAR_PLACEMENT = 1 << 29 };

typedef enum { FAILS, PASSES, NOT_TRIED } trial;

/* On failure the case keeps the seed with which it failed. */
static trial attempt(shrinker *self, blas_case *call) {
    if (!case_check(call, NULL))
        return NOT_TRIED;
    uint32_t seed = call->seed;
    for (uint32_t i = 0; i < SEEDS; i++) {
        if (self->calls == 0)
            return NOT_TRIED;
        self->calls--;
        call->seed = i == 0 ? seed : CASE_DEFAULT_SEED + (seed - CASE_DEFAULT_SEED + i) % SEEDS;
        if (self->fails(call, self->context))
            return FAILS;
    }
    return PASSES;
}

static trial adopt(shrinker *self, blas_case *best, blas_case candidate) {
    trial result = attempt(self, &candidate);
    if (result == FAILS)
        *best = candidate;
    return result;
}

static void note(GString *matters, trial result, const char *name, const char *how,
                 const char *value) {
    if (matters && result == PASSES)
        text_join(matters, " and ", "%s %s %s", name, how, value);
}

/* Tries the best case with one member at its plain value, and notes it if the failure then goes. */
#define TRY_PLAIN(member, plain, name, how, value)                                                 \
    do {                                                                                           \
        blas_case plainer = *best;                                                                 \
        plainer.member = (plain);                                                                  \
        if (best->member != (plain))                                                               \
            note(matters, adopt(self, best, plainer), name, how, value);                           \
    } while (0)

static size_t least_of(const argument *field) {
    return field->part == PART_SETTING ? parameter_minimum(field->parameter->kind) : 0;
}

/* Tries values upwards from the least, so that the first that fails is small, then steps down. */
static void shrink_number(shrinker *self, blas_case *best, const argument *field,
                          GString *matters) {
    size_t least = least_of(field);
    for (size_t value = least; value < *case_slot(best, field); value += value < 4 ? 1 : value) {
        blas_case candidate = *best;
        *case_slot(&candidate, field) = value;
        trial result = adopt(self, best, candidate);
        if (value == least)
            note(matters, result, field->name,
                 field->part == PART_OFFSET ? "is not" : "is more than",
                 field->part == PART_OFFSET || (field->part == PART_SETTING && least == 0) ? "0"
                 : field->part == PART_SETTING || field->parameter->kind == VECTOR         ? "1"
                                                                                   : "the minimum");
        /* STRIDE_SHARED is that large too. */
        if (builder_is_placement(field) && *case_slot(best, field) >= FAR_PLACEMENT)
            return;
    }
    for (size_t step = *case_slot(best, field) / 4; step > 0 && *case_slot(best, field) > 4;
         step /= 2) {
        blas_case candidate = *best;
        *case_slot(&candidate, field) -= step;
        adopt(self, best, candidate);
    }
}

static void shrink_option(shrinker *self, blas_case *best, const argument *field,
                          GString *matters) {
    const char *const *words = parameter_option_type(field->parameter->kind)->words;
    trial others = NOT_TRIED;
    for (size_t value = 0; words[value] && others != FAILS; value++) {
        blas_case candidate = *best;
        size_t current = *case_slot(best, field);
        *case_slot(&candidate, field) = value;
        if (value == current || (value > current && !matters))
            continue;
        trial result = value < current ? adopt(self, best, candidate) : attempt(self, &candidate);
        others = result == NOT_TRIED ? others : result;
    }
    note(matters, others, field->name, "is", words[*case_slot(best, field)]);
}

static void shrink_scalar(shrinker *self, blas_case *best, const argument *field,
                          GString *matters) {
    static const double complex simpler[] = {1, 2, I};
    double complex current = *case_scalar_slot(best, field);
    for (size_t i = 0; i < G_N_ELEMENTS(simpler) && current != simpler[i]; i++) {
        blas_case candidate = *best;
        case_set_scalar(&candidate, field, simpler[i]);
        if (*case_scalar_slot(&candidate, field) != simpler[i])
            return;
        trial result = adopt(self, best, candidate);
        if (i == 0)
            note(matters, result, field->name, current == 0 ? "is" : "is not",
                 current == 0 ? "0" : "1");
        if (result == FAILS)
            return;
    }
}

/* Gives all operands buffers of their own, or else as many as can have one. */
static void shrink_sharing(shrinker *self, blas_case *best, GString *matters) {
    TRY_PLAIN(shared, 0, "operands", "share", "a buffer");
    for (size_t i = 0; i < best->function->operand_count; i++) {
        blas_case candidate = *best;
        candidate.shared &= ~(1U << i);
        if (case_shares(best, i) && candidate.shared)
            adopt(self, best, candidate);
    }
}

/* Gives up each way of passing operands that only some bindings have. */
static void shrink_passing(shrinker *self, blas_case *best, GString *matters) {
    FOR_EACH_FIELD (field, best->function) {
        if (field->type != ARGUMENT_SIZE || case_passed(best, field) > 0)
            continue;
        blas_case candidate = *best;
        if (case_can_be_empty(field))
            candidate.empty &= ~(1U << field->parameter->kind);
        else if (field->part == PART_STEP)
            candidate.reversed &= ~(1U << field->operand);
        else
            continue;
        note(matters, adopt(self, best, candidate), field->name, "is",
             field->part == PART_STEP ? "negative" : "0");
    }
    if (best->threads)
        TRY_PLAIN(threads, 1, "threads", "is more than", "1");
    TRY_PLAIN(arrays, ARRAYS_PLAIN, "arrays", "is", array_words[best->arrays]);
    TRY_PLAIN(result, 0, "result", "is", result_words[best->result]);
}

/* Two inputs stay the same operand only if their offsets and steps shrink together. */
static void shrink_shared_placement(shrinker *self, blas_case *best) {
    blas_case candidate = *best;
    bool changes = false;
    for (size_t i = 0; i < best->function->operand_count; i++) {
        if (!case_shares(best, i))
            continue;
        changes |= best->placement[i].offset || best->placement[i].step_excess;
        candidate.placement[i] = (placement){0};
    }
    if (changes)
        adopt(self, best, candidate);
}

static void shrink_extras(shrinker *self, blas_case *best, GString *matters) {
    blas_case candidate = *best;
    candidate.data = DATA_EXACT;
    candidate.data_in = NULL;
    candidate.data_at = 0;
    if (best->data != DATA_EXACT)
        note(matters, adopt(self, best, candidate), "data", "is", data_words[best->data]);
    TRY_PLAIN(data_at, 0, "data_at", "is not", "0");
    shrink_sharing(self, best, matters);
    shrink_passing(self, best, matters);
    shrink_shared_placement(self, best);
    TRY_PLAIN(buffers, BUFFERS_GUARDED, "the buffers", "have", "the minimum size");
    TRY_PLAIN(event, EVENT_NULL, "event", "is", event_words[best->event]);
}

/* A matrix that is both operands of a product must stay square. */
static void shrink_extents_together(shrinker *self, blas_case *best) {
    for (size_t size = 1; best->shared && size <= 2; size++) {
        blas_case candidate = *best;
        bool shrinks = false;
        FOR_EACH_FIELD (field, best->function)
            shrinks |= builder_is_extent(field) && *case_slot(best, field) > size;
        builder_set_extents(&candidate, size);
        if (!shrinks || adopt(self, best, candidate) == FAILS)
            return;
    }
}

static void shrink_arguments(shrinker *self, blas_case *best, GString *matters) {
    shrink_extras(self, best, matters);
    shrink_extents_together(self, best);
    /* Sizes first, since they make every later attempt cheaper. */
    FOR_EACH_FIELD (field, best->function)
        if (field->type == ARGUMENT_SIZE && field->part == PART_SETTING)
            shrink_number(self, best, field, matters);
    FOR_EACH_FIELD (field, best->function) {
        if (builder_is_placement(field))
            shrink_number(self, best, field, matters);
        else if (field->type == ARGUMENT_OPTION)
            shrink_option(self, best, field, matters);
        else if (field->part == PART_SCALAR)
            shrink_scalar(self, best, field, matters);
    }
}

static trial adopt_built(shrinker *self, blas_case *best, blas_case candidate) {
    if (self->builds == 0)
        return NOT_TRIED;
    self->builds--;
    return adopt(self, best, candidate);
}

/* Lowers the first override's values one at a time, as far as the set stays valid. */
static void shrink_parameters(shrinker *self, blas_case *best) {
    g_autoptr(GPtrArray) overrides = case_overrides(best);
    tuning_set set;
    if (!best->tuning || !tuning_set_from_override(overrides->pdata[0], &set))
        return;
    const char *rest = strchr(best->tuning, ';');
    for (size_t i = kernel_tunable_count(set.kernel); i-- > 0;) {
        tuning_set lower = set;
        for (lower.values[i] = set.kernel->tunables[i].least; lower.values[i] < set.values[i];
             lower.values[i] = MAX(2 * lower.values[i], 1))
            if (set.kernel->needs(lower.values).valid)
                break;
        blas_case candidate = *best;
        candidate.tuning = interned(g_strconcat(tuning_set_text(&lower), rest, NULL));
        if (lower.values[i] < set.values[i] && adopt_built(self, best, candidate) == FAILS)
            set = lower;
    }
}

static void shrink_build(shrinker *self, blas_case *best, GString *matters) {
    blas_case candidate = *best;
    candidate.define = NULL;
    if (best->define)
        note(matters, adopt_built(self, best, candidate), best->define, "is", "defined");
    for (bool dropped = true; dropped && best->tuning;) {
        const char *rest = strchr(best->tuning, ';');
        g_autofree char *kernel = g_strndup(best->tuning, strcspn(best->tuning, ":"));
        candidate = *best;
        candidate.tuning = rest ? g_intern_string(rest + 1) : NULL;
        trial result = adopt_built(self, best, candidate);
        note(matters, result, kernel, "is", "overridden");
        dropped = result == FAILS;
    }
    shrink_parameters(self, best);
}

blas_case shrink_case(shrinker *self, const blas_case *failing, char **matters) {
    blas_case best = *failing;
    g_autoptr(GString) about_build = g_string_new(NULL);
    GString *text = g_string_new(NULL);
    shrink_arguments(self, &best, NULL);
    shrink_build(self, &best, about_build);
    /* One argument can free another, so the second pass both shrinks further and takes notes. */
    shrink_arguments(self, &best, text);
    if (about_build->len)
        text_join(text, " and ", "%s", about_build->str);
    *matters = g_string_free(text, false);
    return best;
}
