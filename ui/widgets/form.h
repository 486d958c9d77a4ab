/* A list of settings, each changed in place while the panes follow behind it. */
#pragma once

#include "core/workspace/setting.h"
#include "ui/widgets/prompt.h"

struct form_spec {
    const char *title;
    /* Adds the present value. Returns false for a field that does not apply just now. */
    bool (*get)(void *state, const char *key, struct strbuf *out);
    /* `text` may be empty. A failure is shown, and the user can try again. */
    bool (*set)(void *state, const char *key, const char *text, struct error *error);
};

struct form;

/* Shows the settings that have a label, and copies their strings. A switch is "yes" or "no". The
 * stack owns the form. */
struct form *form_open(struct dialogs *stack, const struct form_spec *spec,
                       const struct setting *settings, void *state);
/* Has the state released with the form. */
void form_own_state(struct form *form, void (*release_state)(void *state));

/* As a prompt's `complete`, for the field that is being typed. */
typedef void form_completer(void *state, const char *key, const char *text,
                            struct completions *completions);
void form_complete_with(struct form *form, form_completer *completer);
