/* Takes every kernel that a function launches through each kind of scalar and of data. Which calls
   launch which kernels is asked of the library. */
#include "generators.h"

#include "names.h"
#include "scalar_kinds.h"

/* Calls of one shape that launch the same kernels. The cases take them in turn, so that options and
   placements vary too. */
typedef struct {
    const char *kernels; /* interned */
    case_builder *builder;
    GArray *calls;
    guint turn;
} route;

typedef struct {
    case_builder *builder;
    GPtrArray *routes; /* in the order of their shapes */
    guint first_of_shape;
    GArray *questions; /* the calls of the present shape */
} survey;

/* Larger shapes cost more to ask about, so they get this many combinations of options. */
enum { FEW_OPTIONS = 8 };

static void route_free(void *pointer) {
    g_array_unref(((route *)pointer)->calls);
    g_free(pointer);
}

static void add_to_route(survey *self, const char *kernels, blas_case call) {
    guint i = 0;
    while (i < self->routes->len && ((route *)self->routes->pdata[i])->kernels != kernels)
        i++;
    if (i == self->routes->len)
        g_ptr_array_add(self->routes,
                        NEW(route, kernels, self->builder, g_array_new(false, false, sizeof call)));
    if (i >= self->first_of_shape)
        g_array_append_val(((route *)self->routes->pdata[i])->calls, call);
}

static void ask_about(survey *self, blas_case call) {
    call.tuning = self->builder->tuning;
    builder_settle_sizes(&call);
    g_array_append_val(self->questions, call);
}

/* A call that goes wrong even without its kernels becomes a case, which then shows that. */
static void end_shape(survey *self) {
    scout *asked = self->builder->scout;
    const blas_case *calls = (const blas_case *)(void *)self->questions->data;
    g_autofree const char **kernels = g_new(const char *, self->questions->len);
    asked->ask(asked, calls, self->questions->len, kernels);
    self->first_of_shape = self->routes->len;
    for (guint i = 0; i < self->questions->len; i++) {
        if (!kernels[i])
            builder_add(self->builder, calls[i]);
        else if (*kernels[i])
            add_to_route(self, kernels[i], calls[i]);
    }
    g_array_set_size(self->questions, 0);
}

static void ask_about_options(survey *self, tile_size size, size_t most_options, bool scattered) {
    size_t combinations = builder_option_count(self->builder);
    for (size_t i = 0; i < MIN(combinations, most_options); i++) {
        blas_case call = combinations <= most_options ? builder_case_with_options(self->builder, i)
                                                      : builder_case(self->builder);
        tiles_set_extents(&call, size);
        ask_about(self, call);
        builder_scatter(self->builder, &call);
        if (scattered)
            ask_about(self, call);
    }
}

static void ask_about_shape(survey *self, tile_size size, size_t most_options, bool scattered) {
    ask_about_options(self, size, most_options, scattered);
    end_shape(self);
}

/* A kernel for any size has code for whole tiles and for the rest, so its shape has both. */
static tile_size ragged_size(tile_size tile) {
    size_t side = MAX(MAX(tile.m, tile.n), 16);
    return (tile_size){side + 3, side + 5, MAX(tile.k, 16) + 7};
}

/* A matrix-vector kernel's tile can be long and thin, and a square of it would be large. */
static void ask_about_thin_shapes(survey *self, const GArray *tiles) {
    FOR_EACH (const tile_size, tile, tiles) {
        size_t thin = 2 * MIN(tile->m, tile->n), side = MAX(MAX(tile->m, tile->n), thin);
        ask_about_options(self, (tile_size){side, thin, thin}, SIZE_MAX, false);
        ask_about_shape(self, (tile_size){thin, side, thin}, SIZE_MAX, false);
    }
}

static void ask_about_sizes(survey *self, const GArray *tiles) {
    const tier_budget *budget = builder_budget(self->builder);
    int level = builder_level(self->builder);
    ask_about_shape(self, ragged_size(g_array_index(tiles, tile_size, 0)), SIZE_MAX, true);
    if (level == 2)
        ask_about_thin_shapes(self, tiles);
    FOR_EACH (const tile_size, tile, tiles) {
        size_t side = MAX(tile->m, tile->n);
        ask_about_shape(self, (tile_size){2 * side, 2 * side, 2 * side}, SIZE_MAX, false);
    }
    for (size_t side = 4; side <= budget->highest_edge[level]; side *= 2) {
        ask_about_shape(self, (tile_size){side, side, side}, FEW_OPTIONS, false);
        ask_about_shape(self, (tile_size){side + 1, side - 1, side + 1}, FEW_OPTIONS / 2, false);
    }
    for (size_t width = 1; level > 1 && width <= 32; width *= 32) {
        size_t length = (size_t)1 << g_bit_storage((gulong)budget->skinny_length[level] - 1) >> 1;
        ask_about_shape(self, (tile_size){length, width, width}, FEW_OPTIONS, false);
        ask_about_shape(self, (tile_size){width, length, width}, FEW_OPTIONS, false);
        if (routine_parameter(self->builder->function->routine, SIZE_K))
            ask_about_shape(self, (tile_size){width, width, length}, FEW_OPTIONS, false);
    }
}

static bool go_together(const function *called, const scalar_kind *alpha, const scalar_kind *beta) {
    return scalar_can_be(called, ALPHA, alpha) && scalar_can_be(called, BETA, beta) &&
           ((alpha->paired && beta->paired) || alpha->form == AS_DRAWN || beta->form == AS_DRAWN);
}

/* The host may pick another kernel for a scalar such as 0. */
static void ask_about_scalars(survey *self) {
    for (guint i = 0, by_sizes = self->routes->len; i < by_sizes; i++) {
        blas_case call = g_array_index(((route *)self->routes->pdata[i])->calls, blas_case, 0);
        FOR_EACH_SCALAR_KIND (alpha)
            FOR_EACH_SCALAR_KIND (beta)
                if (alpha->form <= FIXED && beta->form <= FIXED &&
                    go_together(call.function, alpha, beta) && cabs(alpha->value) <= 1 &&
                    cabs(beta->value) <= 1)
                    ask_about(self, scalars_set(self->builder, call, alpha, beta));
        end_shape(self);
    }
}

static bool others_launch(const GPtrArray *routes, const route *left_out, const char *kernel) {
    FOR_EACH_IN (const route, each, routes) {
        g_auto(GStrv) names = names_split(each->kernels, ",");
        if (each != left_out && g_strv_contains(NAMES(names), kernel))
            return true;
    }
    return false;
}

/* The latest go first, as they are the largest. */
static void drop_needless(GPtrArray *routes) {
    for (guint i = routes->len; i-- > 0;) {
        const route *each = routes->pdata[i];
        g_auto(GStrv) names = names_split(each->kernels, ",");
        char **name = names;
        while (*name && others_launch(routes, each, *name))
            name++;
        if (!*name)
            g_ptr_array_remove_index(routes, i);
    }
}

/* Where no launch can be seen, these are the shapes at which the usual parameters differ. */
static void assume_routes(survey *self, tile_size tile) {
    size_t side = builder_fast_size(self->builder);
    const tile_size sizes[] = {ragged_size(tile), {side, side, side}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        self->first_of_shape = self->routes->len;
        for (size_t options = 0; options < builder_option_count(self->builder); options++) {
            blas_case call = builder_case_with_options(self->builder, options);
            tiles_set_extents(&call, sizes[i]);
            add_to_route(self, g_intern_static_string(i ? "whole tiles" : "any size"), call);
        }
    }
}

static blas_case next_call(route *self) {
    /* A step that shares no factor with the count reaches each, and changes several options. */
    return g_array_index(self->calls, blas_case, self->turn++ * 37 % self->calls->len);
}

static bool is_zero(const scalar_kind *kind) {
    return kind->form == FIXED && kind->value == 0;
}

static void cross_scalars(case_builder *self, route *way) {
    FOR_EACH_SCALAR_KIND (alpha)
        FOR_EACH_SCALAR_KIND (beta) {
            if (!go_together(self->function, alpha, beta))
                continue;
            blas_case call = scalars_set(self, next_call(way), alpha, beta);
            builder_add(self, call);
            bool has_unread =
                call.data == DATA_EXACT && (is_zero(alpha) || is_zero(beta) || alpha == beta);
            call.data = DATA_UNREAD;
            if (has_unread)
                builder_add(self, call);
        }
}

/* Scalars that the route depends on stay. Those that were drawn are larger. */
static blas_case next_with_data(void *pointer, data_kind data) {
    route *self = pointer;
    blas_case before = next_call(self), call = before;
    call.data = data;
    if (data_has_fractions(data))
        builder_use_fractions(self->builder, &call, data);
    FOR_EACH_FIELD (field, call.function)
        if (field->part == PART_SCALAR && cabs(*case_scalar_slot(&before, field)) <= 1)
            *case_scalar_slot(&call, field) = *case_scalar_slot(&before, field);
    return call;
}

static void cross_data(case_builder *self, route *way) {
    for (data_kind data = DATA_EXACT; !data_is_special(data); data++) {
        if (!data_has_fractions(data) && !(data == DATA_PROPORTIONAL && data_ranks_complex(self)))
            continue;
        blas_case call = next_with_data(way, data);
        /* A triangle with a unit diagonal keeps its size. */
        if (data >= DATA_LARGE && routine_parameter(self->function->routine, DIAGONAL))
            call.setting[DIAGONAL] = NON_UNIT;
        builder_add(self, call);
    }
    special_each_kind(self, next_with_data, way);
}

static void cross(case_builder *self, bool tiled) {
    if (!builder_is_implemented(self) || (tiled && !builder_choose_tiled(self)))
        return;
    g_autoptr(GArray) tiles = tiles_of_function(self, tiled);
    g_autoptr(GPtrArray) routes = g_ptr_array_new_with_free_func(route_free);
    g_autoptr(GArray) questions = g_array_new(false, false, sizeof(blas_case));
    survey found = {self, routes, .questions = questions};
    if (self->scout) {
        ask_about_sizes(&found, tiles);
        ask_about_scalars(&found);
        drop_needless(routes);
    }
    if (routes->len == 0)
        assume_routes(&found, g_array_index(tiles, tile_size, 0));
    FOR_EACH_IN (route, each, routes) {
        cross_scalars(self, each);
        cross_data(self, each);
    }
}

static void kernels(case_builder *self) {
    cross(self, false);
}

static void kernels_tiled(case_builder *self) {
    cross(self, true);
}

const aspect kernel_aspects[] = {
    {.name = "kernels", .generate = kernels, .first_tier = TIER_STANDARD, .one_binding = true},
    {.name = "kernels_tiled",
     .generate = kernels_tiled,
     .first_tier = TIER_STANDARD,
     .one_binding = true,
     .overrides = true},
    {NULL},
};
