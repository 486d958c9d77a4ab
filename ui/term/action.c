#include "ui/term/action.h"

const struct action *action_for_key(const struct action *table, int key)
{
    for (; key && table && table->name; table++)
        if (table->keys[0] == key || table->keys[1] == key)
            return table;
    return NULL;
}

void action_key_names(const struct action *action, struct strbuf *out)
{
    for (size_t i = 0; i < COUNT_OF(action->keys) && action->keys[i]; i++) {
        strbuf_add(out, i ? " " : "");
        key_describe(action->keys[i], out);
    }
}
