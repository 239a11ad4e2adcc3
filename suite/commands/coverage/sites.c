#include "sites.h"

#include "probe_folder.h"
#include "tokens.h"

#include <stdio.h>
#include <string.h>

typedef enum {
    BEFORE_STATEMENT,
    BEFORE_BODY, /* of an `if`, an `else` or a loop */
    IN_STATEMENT,
    IN_CONDITION, /* the parentheses of an `if` */
    IN_HEADER,    /* those of a loop or a `switch` */
    IN_LABEL,
} position;

/* Each arm of an #if begins in the state that the #if found. */
typedef struct {
    position at;
    unsigned blocks, brackets; /* that are open; a list of values counts as brackets */
    unsigned subscripts;       /* those of the brackets that are square */
    guint64 do_blocks;         /* a bit for each open block that is the body of a `do` */
    bool is_bare;              /* the statement is a body without braces */
    bool awaits_while;
} state;

typedef struct {
    state before;
    const char *condition;
} arm;

typedef struct {
    const char *place, *text;
} insertion;

typedef struct {
    const token *first, *end;
    state now;
    GArray *arms, *insertions, *sites;
    site_pool *pool;
    size_t running; /* the mark of the statements since the last jump or directive, or 0 */
    const token *previous, *name; /* the last that was no directive; and the function's */
    const char *pragma;           /* where those before the next statement begin, or NULL */
    const char *function;         /* that name */
    guint first_site;             /* of the function */
} reader;

site_pool site_pool_new(void) {
    return (site_pool){PROBE_FIRST, g_string_chunk_new(BUFSIZ)};
}

void site_pool_clear(site_pool *self) {
    g_string_chunk_free(self->strings);
}

/* Takes the text over. */
static const char *kept(const reader *self, char *text) {
    const char *copy = g_string_chunk_insert_const(self->pool->strings, text);
    g_free(text);
    return copy;
}

#define KEPT(...) kept(self, g_strdup_printf(__VA_ARGS__))

static void insert(reader *self, const char *place, const char *text) {
    g_array_append_val(self->insertions, ((insertion){place, text}));
}

static void add_site(reader *self, site_kind kind, const token *where, size_t mark) {
    GString *arms = g_string_new(NULL);
    FOR_EACH (const arm, each, self->arms)
        g_string_append_printf(arms, "%s\n", each->condition);
    site added = {kind,           where->line,    mark,
                  self->function, self->function, kept(self, g_string_free(arms, false))};
    g_array_append_val(self->sites, added);
}

/* Returns what closes a condition that begins with two parentheses. */
static const char *add_branches(reader *self, const token *where) {
    size_t mark = self->pool->marks;
    self->pool->marks += 2;
    add_site(self, SITE_BRANCH, where, mark);
    add_site(self, SITE_BRANCH, where, mark + 1);
    return KEPT(") ? (" PROBE_MACRO "(%zu), 1) : (" PROBE_MACRO "(%zu), 0))", mark, mark + 1);
}

static void take_directive(reader *self, const token *next) {
    g_autofree char *text = g_strstrip(g_strndup(next->start + 1, next->length - 1));
    const char *rest = text + strspn(text, G_CSET_a_2_z);
    rest += strspn(rest, " \t");
    arm *inner = self->arms->len ? &g_array_index(self->arms, arm, self->arms->len - 1) : NULL;
    if (g_str_has_prefix(text, "if")) {
        const char *condition = g_str_has_prefix(text, "ifdef")    ? KEPT("defined(%s)", rest)
                                : g_str_has_prefix(text, "ifndef") ? KEPT("!defined(%s)", rest)
                                                                   : KEPT("%s", rest);
        g_array_append_val(self->arms, ((arm){self->now, condition}));
    } else if (inner && g_str_has_prefix(text, "el")) {
        self->now = inner->before;
        inner->condition = *rest ? KEPT("%s", rest) : KEPT("else %s", inner->condition);
    } else if (inner && g_str_has_prefix(text, "endif")) {
        g_array_set_size(self->arms, self->arms->len - 1);
    } else {
        if (!self->pragma && g_str_has_prefix(text, "pragma"))
            self->pragma = next->start;
        return;
    }
    self->running = 0;
    self->pragma = NULL;
}

static void begin_function(reader *self, const token *brace) {
    self->now = (state){.blocks = 1};
    self->function = kept(self, g_strndup(self->name->start, self->name->length));
    self->first_site = self->sites->len;
    self->running = self->pool->marks++;
    insert(self, brace->start + 1, KEPT(" " PROBE_MACRO "(%zu);", self->running));
    add_site(self, SITE_FUNCTION, self->name, self->running);
}

static void end_function(reader *self, const token *brace) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    for (const token *each = self->name; each && each <= brace; each++)
        for (size_t i = 0; i < each->length; i++)
            if (!g_ascii_isspace(each->start[i]))
                g_checksum_update(sum, (const guchar *)each->start + i, 1);
    for (guint i = self->first_site; i < self->sites->len; i++) {
        site *each = &g_array_index(self->sites, site, i);
        each->id =
            KEPT("%s-%.6s.%u", each->function, g_checksum_get_string(sum), i - self->first_site);
    }
}

static void count_brackets(state *now, const token *next) {
    now->brackets += token_is(next, "( [ {");
    now->brackets -= now->brackets && token_is(next, ") ] }");
    now->subscripts += token_is(next, "[");
    now->subscripts -= now->subscripts && token_is(next, "]");
}

static void take_outside_functions(reader *self, const token *next) {
    bool outermost = self->now.brackets == 0 && self->previous;
    if (outermost && token_is(next, "(") && self->previous->kind == TOKEN_WORD &&
        !token_is(self->previous, "__attribute__"))
        self->name = self->previous;
    if (outermost && token_is(next, "{") && token_is(self->previous, ")") && self->name)
        begin_function(self, next);
    else
        count_brackets(&self->now, next);
}

/* A declaration without a value is names, stars and commas, and the sizes of arrays. */
static bool does_something(const reader *self, const token *first) {
    state within = {0};
    for (const token *each = first; each < self->end && !token_is(each, ";"); each++) {
        count_brackets(&within, each);
        if (each->kind == TOKEN_OTHER && !within.subscripts && !token_is(each, "* , ]"))
            return true;
    }
    return token_is(first, "return break continue goto");
}

/* A body gets no braces: it may be a macro of several statements, of which only the first is the
   body. A pragma stays next to its loop. */
static void begin_statement(reader *self, const token *first) {
    self->now.is_bare = self->now.at == BEFORE_BODY;
    self->now.at = token_is(first, "if")                 ? IN_CONDITION
                   : token_is(first, "for while switch") ? IN_HEADER
                   : token_is(first, "do")               ? BEFORE_BODY
                                                         : IN_STATEMENT;
    if (self->now.at == IN_STATEMENT && !does_something(self, first))
        return;
    if (!self->running) {
        self->running = self->pool->marks++;
        const char *end = self->pragma ? "\n" : " ";
        insert(self, self->pragma ? self->pragma : first->start,
               self->now.is_bare
                   ? KEPT("if (" PROBE_MACRO "(%zu), 0) {} else%s", self->running, end)
                   : KEPT(PROBE_MACRO "(%zu);%s", self->running, end));
    }
    add_site(self, SITE_STATEMENT, first, self->running);
    if (self->now.at == BEFORE_BODY)
        self->running = 0;
}

static void take_between_statements(reader *self, const token *next) {
    state *now = &self->now;
    bool ends_do = now->awaits_while && token_is(next, "while");
    now->awaits_while = false;
    if (!ends_do && !token_is(next, "{ } ; else case default")) {
        begin_statement(self, next);
        return;
    }
    self->running = 0;
    now->at = ends_do                          ? IN_STATEMENT
              : token_is(next, "else")         ? BEFORE_BODY
              : token_is(next, "case default") ? IN_LABEL
                                               : BEFORE_STATEMENT;
    if (token_is(next, "{")) {
        now->blocks++;
        now->do_blocks = now->do_blocks << 1 | token_is(self->previous, "do");
    } else if (token_is(next, "}")) {
        now->awaits_while = now->do_blocks & 1;
        now->do_blocks >>= 1;
        if (--now->blocks == 0)
            end_function(self, next);
    }
}

/* The token that the condition before a question mark follows; NULL if a directive is in the way.
 */
static const token *before_condition(const reader *self, const token *question) {
    unsigned closed = 0;
    for (const token *each = question; each-- > self->first && each->kind != TOKEN_DIRECTIVE;) {
        if (!closed && token_is(each, "( [ { } , ; ? : = += -= *= /= %= &= |= ^= <<= >>= return"))
            return each;
        closed += token_is(each, ") ]");
        closed -= token_is(each, "( [");
    }
    return NULL;
}

/* What stands in square brackets may be the size of an array, which must stay a constant. */
static void take_within_statement(reader *self, const token *next) {
    state *now = &self->now;
    const token *before =
        token_is(next, "?") && !now->subscripts ? before_condition(self, next) : NULL;
    if (before) {
        insert(self, before->start + before->length, " ((");
        insert(self, next->start, add_branches(self, next));
    }
    if (now->at == IN_CONDITION && now->brackets == 0)
        insert(self, next->start + next->length, "((");
    count_brackets(now, next);
    if (now->brackets)
        return;
    if (now->at == IN_CONDITION) {
        const token *keyword = next;
        while (!token_is(keyword, "if"))
            keyword--;
        insert(self, next->start, add_branches(self, keyword));
    }
    if (now->at == IN_CONDITION || now->at == IN_HEADER) {
        now->at = BEFORE_BODY;
        self->running = 0;
    } else if (token_is(next, now->at == IN_LABEL ? ":" : ";")) {
        now->at = BEFORE_STATEMENT;
        self->running = now->is_bare ? 0 : self->running;
    }
}

static int by_place(const void *a, const void *b) {
    const char *left = ((const insertion *)a)->place, *right = ((const insertion *)b)->place;
    return (left > right) - (left < right);
}

/* GLib's sort is stable. */
static char *with_insertions(const char *text, GArray *insertions) {
    GString *whole = g_string_new(NULL);
    g_array_sort(insertions, by_place);
    FOR_EACH (const insertion, each, insertions) {
        g_string_append(g_string_append_len(whole, text, each->place - text), each->text);
        text = each->place;
    }
    return g_string_free(g_string_append(whole, text), false);
}

const char *sites_find(const char *text, unsigned first_line, GArray *sites, site_pool *pool) {
    g_autoptr(GArray) tokens = tokens_of(text, first_line),
                      arms = g_array_new(true, false, sizeof(arm)),
                      insertions = g_array_new(true, false, sizeof(insertion));
    reader self = {.first = (const token *)tokens->data,
                   .end = (const token *)tokens->data + tokens->len,
                   .arms = arms,
                   .insertions = insertions,
                   .sites = sites,
                   .pool = pool};
    FOR_EACH (const token, next, tokens) {
        if (next->kind == TOKEN_DIRECTIVE) {
            take_directive(&self, next);
            continue;
        }
        if (!self.now.blocks)
            take_outside_functions(&self, next);
        else if (self.now.at == BEFORE_STATEMENT || self.now.at == BEFORE_BODY)
            take_between_statements(&self, next);
        else
            take_within_statement(&self, next);
        self.previous = next;
        self.pragma = NULL;
    }
    if (self.now.blocks)
        end_function(&self, self.previous);
    return kept(&self, with_insertions(text, insertions));
}
