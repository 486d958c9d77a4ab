/* What a card does when it is played. Only the simulator can answer a question that involves one.
 *
 *   effect  action ("," option)*
 *   action  "draw" N | "search" [K] [TERM] | "dig" N ["take" K] [TERM]
 *           | "discard-draw" N | "shuffle-draw" N
 *   option  "once" [GROUP] | "supporter" | "first-turn" | "to-play" | "discard-rest"
 *
 * A TERM is as in a question; without one, any card will do. "supporter" is "once supporter". */
#pragma once

#include "core/deck/model/plan.h"

#define TAG_SUPPORTER "supporter"
/* For a prompt. */
#define EFFECT_HINT "draw 2 · search basic · dig 5 take 3, supporter · discard-draw 7"

enum { EFFECT_MOST_CARDS = 1000 };

enum effect_action {
    EFFECT_DRAW,
    EFFECT_SEARCH,
    EFFECT_DIG,
    EFFECT_DISCARD_DRAW,
    EFFECT_SHUFFLE_DRAW,
    EFFECT_ACTIONS
};

/* It owns its strings. Release with effect_free(). */
struct effect {
    char *card;
    enum effect_action action;
    int cards;         /* drawn, or looked at */
    int take;          /* by a search or a dig */
    char *term;        /* what may be taken; NULL for any card */
    bool once;         /* a turn */
    char *group;       /* the cards that share that limit; NULL if the card has it alone */
    bool first_turn;   /* it cannot be played later */
    bool to_play;      /* what it takes goes into play, and not into the hand */
    bool discard_rest; /* what a dig leaves is discarded, and not bottomed */
};

/* In the order in which they are played. All zeros is an empty list. */
struct effects {
    struct effect *items;
    size_t count, capacity;
};

/* Every word that can start an action or an option, ending with NULL: for completion. */
extern const char *const effect_keywords[];
bool effect_is_keyword(const char *word);

/* Adds the action and each option of an effect's text, trimmed. */
void effect_clauses(const char *text, struct strings *clauses);
/* Reads the text alone; effect_resolve() checks its names. Nothing is left to free on failure. */
bool effect_parse(const char *card, const char *text, struct effect *effect, struct error *error);
/* Splits "CARD: EFFECT", where the name may have colons of its own. Returns the name, which the
 * caller frees, and points *text at the rest; or NULL. */
char *effect_split_card(const char *both, const char **text, struct error *error);
void effect_free(struct effect *effect);
void effects_free(struct effects *effects);

/* Adds text that parses back to the effect. */
void effect_format(const struct effect *effect, struct strbuf *out);

/* Finds the effect's card, and adds what it may take to `set` (see deck_new_set). */
bool effect_resolve(const struct effect *effect, const struct deck *deck, int *card, bool *set,
                    struct error *error);
/* The group whose once-a-turn limit it shares, or NULL. The tag `supporter` is enough for that. */
const char *effect_group(const struct effect *effect, const struct deck *deck);

/* Whether any effect is played before the question is judged, so that only simulation will do. They
 * never change the opening hand or the prizes. `effects` may be NULL. */
bool effects_apply(const struct effects *effects, const struct deck *deck,
                   const struct deck_plan *plan);
/* Adds a sentence that lists what is modelled, for the assumptions of such an answer. */
void effects_describe(const struct effects *effects, const struct deck *deck, struct strbuf *out);
