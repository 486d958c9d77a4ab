#include "core/loot/model/model.h"

#include "core/base/text.h"

const char *const loot_mode_names[LOOT_MODES] = {"weighted", "unique", "chance"};

struct loot_model *loot_model_new(void)
{
    struct loot_model *model = xcalloc(1, sizeof *model);
    model->named_stages = (struct range){1, 1};
    return model;
}

static void free_entries(struct loot_entries *entries)
{
    ARRAY_EACH (entry, *entries)
        if (entry->children.items)
            free_entries(&entry->children);
    ARRAY_FREE(*entries);
}

void loot_settings_free(struct loot_settings *settings)
{
    ARRAY_EACH (setting, *settings)
        free(setting->name);
    ARRAY_FREE(*settings);
}

void loot_model_free(struct loot_model *model)
{
    if (!model)
        return;
    ARRAY_EACH (table, model->tables) {
        ARRAY_EACH (pool, table->pools)
            free_entries(&pool->entries);
        ARRAY_FREE(table->pools);
        free(table->name);
    }
    ARRAY_EACH (fraction, model->fractions)
        mpq_clear(*fraction);
    ARRAY_EACH (block, model->blocks)
        free(*block);
    ARRAY_FREE(model->tables);
    ARRAY_FREE(model->fractions);
    ARRAY_FREE(model->blocks);
    strings_free(&model->items);
    loot_settings_free(&model->switches);
    loot_settings_free(&model->levels);
    free(model);
}

mpq_ptr loot_model_fraction(struct loot_model *model)
{
    mpq_ptr fraction = xmalloc(sizeof(mpq_t));
    mpq_init(fraction);
    ARRAY_PUSH(model->blocks, fraction);
    ARRAY_PUSH(model->fractions, fraction);
    return fraction;
}

void *loot_model_keep_block(struct loot_model *model, const void *bytes, size_t size)
{
    void *copy = memcpy(xmalloc(size), bytes, size);
    ARRAY_PUSH(model->blocks, copy);
    return copy;
}

int loot_model_find_item(const struct loot_model *model, const char *name)
{
    int item = strings_find(&model->items, name);
    for (size_t i = 0; item < 0 && i < model->items.count; i++)
        if (text_same_name(model->items.items[i], name))
            item = (int)i;
    return item;
}

bool loot_model_item(const struct loot_model *model, const char *name, int *item,
                     struct error *error)
{
    *item = loot_model_find_item(model, name);
    if (*item >= 0)
        return true;
    error_set(error, 0, "no item is named \"%s\"", name);
    error_suggest(error, name, (const char *const *)model->items.items, model->items.count);
    return false;
}

int64_t loot_step_apply(enum loot_operation operation, int64_t count, int64_t amount)
{
    switch (operation) {
    case LOOT_SET:
        count = amount;
        break;
    case LOOT_ADD:
        count += amount;
        break;
    case LOOT_MULTIPLY:
        count = amount > 0 && count > LOOT_MOST_QUANTITY / amount ? LOOT_MOST_QUANTITY
                                                                  : count * MAX(amount, 0);
        break;
    case LOOT_AT_LEAST:
        count = MAX(count, amount);
        break;
    case LOOT_AT_MOST:
        count = MIN(count, amount);
        break;
    }
    return CLAMP(count, 0, LOOT_MOST_QUANTITY);
}

void loot_entries_each(const struct loot_entries *entries,
                       void (*visit)(const struct loot_entry *entry, void *context), void *context)
{
    ARRAY_EACH (entry, *entries) {
        visit(entry, context);
        if (entry->children.count)
            loot_entries_each(&entry->children, visit, context);
    }
}
