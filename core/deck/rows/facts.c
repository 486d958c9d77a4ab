#include "core/deck/rows/facts.h"

#include <strings.h>

#include "core/base/text.h"
#include "core/deck/rows/edit.h"
#include "core/deck/rows/read.h"
#include "core/dex/cards_pokemon.h"
#include "core/workspace/setting.h"

/* Each is a list for keys_contain(). A card has at most one tag of each of the first three. */
static const char KINDS[] = "pokemon trainer energy";
static const char STAGES[] = "basic stage1 stage2";
static const char SUBTYPES[] = "item tool supporter stadium";
static const char TYPES[] =
    "grass fire water lightning psychic fighting darkness metal fairy dragon colorless";
static const char OTHER_TAGS[] =
    "basic-energy rule-box ex v tera ace-spec creature instant sorcery "
    "artifact enchantment planeswalker battle legendary monster spell "
    "trap character action song location inkable";
static const char FIELDS[] = "hp from base ink";

bool deck_tag_is_fact(const char *tag)
{
    const char *const lists[] = {KINDS, STAGES, SUBTYPES, TYPES, OTHER_TAGS};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        found |= keys_contain(lists[i], tag);
    return found && !text_equal(tag, TAG_BASIC);
}

bool deck_field_is_fact(const char *name)
{
    return keys_contain(FIELDS, name);
}

static bool has_tag_among(const struct row *row, const char *tags)
{
    for (const struct field *field = row->fields; field < row->fields + row->field_count; field++)
        if (strcasecmp(field->name, "tag") == 0 && keys_contain(tags, field->value))
            return true;
    return false;
}

static bool is_open(const struct row *row, const char *key_tag)
{
    return deck_row_has(row, "inferred", key_tag) || deck_row_has(row, "unsure", key_tag);
}

/* Consumes the row. The tag goes beside the others, where a reader of the file looks for it. */
static struct row *with_tag(struct row *row, const char *tag)
{
    if (deck_row_has(row, "tag", tag))
        return row;
    ARRAY(struct field) fields = {0};
    size_t place = 0;
    for (size_t i = 0; i < row->field_count; i++) {
        ARRAY_PUSH(fields, row->fields[i]);
        if (keys_contain("copies zone tag", row->fields[i].name))
            place = i + 1;
    }
    ARRAY_INSERT(fields, place, (struct field){"tag", tag});

    struct row *tagged = row_from(&(struct row_parts){.key = row->key,
                                                      .value = row->value,
                                                      .fields = fields.items,
                                                      .field_count = fields.count,
                                                      .line = row->line,
                                                      .comments = row->comments,
                                                      .remark = row->remark});
    ARRAY_FREE(fields);
    row_release(row);
    return tagged;
}

static struct row *with_key_tag(struct row *row, const char *tag, enum verdict verdict)
{
    bool agrees = deck_row_has(row, "inferred", tag) &&
                  deck_row_has(row, "tag", tag) == (verdict == VERDICT_YES);
    if (verdict == VERDICT_UNKNOWN || !is_open(row, tag) || agrees)
        return row;
    row = deck_row_with_tag(row, tag, false);
    if (verdict == VERDICT_YES)
        row = with_tag(row, tag);
    return row_with_another(row, "inferred", tag);
}

static bool is_overruled(const struct row *row, const char *tag)
{
    const char *const exclusive[] = {KINDS, STAGES, SUBTYPES};
    for (size_t i = 0; i < COUNT_OF(exclusive); i++)
        if (keys_contain(exclusive[i], tag) && has_tag_among(row, exclusive[i]))
            return true;
    return deck_row_has(row, "not", tag);
}

static struct row *with_facts(struct row *row, const struct card_facts *facts, const char *key_tag)
{
    ARRAY_EACH (tag, facts->tags)
        if (!text_equal(*tag, key_tag) && !is_overruled(row, *tag))
            row = with_tag(row, *tag);

    bool basic = deck_row_has(row, "tag", TAG_BASIC);
    ARRAY_EACH (field, facts->fields)
        if (!row_field(row, field->name) && !(basic && keys_contain("from base", field->name)))
            row = row_with_another(row, field->name, field->value);
    return row;
}

/* Each of these fills in what the program's own tables know, and returns whether the card has the
 * game's key tag. */
static enum verdict know_pokemon(const struct row *row, const struct deck_game *game,
                                 struct card_facts *facts)
{
    enum verdict is_pokemon = has_tag_among(row, KINDS) ? VERDICT_NO : VERDICT_UNKNOWN;
    if (has_tag_among(row, "pokemon basic"))
        is_pokemon = VERDICT_YES;
    pokemon_card_facts(row->value, is_pokemon, text_equal(game->name, "pocket"), facts);
    if (card_facts_have(facts, "pokemon"))
        return card_is_basic(row->value);
    return facts->tags.count ? VERDICT_NO : VERDICT_UNKNOWN;
}

static enum verdict know_magic(const struct row *row)
{
    return card_is_land(row->value);
}

static struct row *learn(struct row *row, const struct deck_game *game)
{
    struct card_facts facts = {0};
    enum verdict key = VERDICT_UNKNOWN;
    if (text_equal(game->key_tag, TAG_BASIC))
        key = know_pokemon(row, game, &facts);
    else if (text_equal(game->key_tag, TAG_LAND))
        key = know_magic(row);

    row = with_facts(with_key_tag(row, game->key_tag, key), &facts, game->key_tag);
    card_facts_free(&facts);
    return row;
}

void deck_edit_facts(struct section *draft, const char *card)
{
    const struct deck_game *game = deck_game_of(draft);
    for (size_t i = 0; game && i < draft->rows.count; i++) {
        const struct row *row = draft->rows.items[i];
        bool is_card = row_is(row, "card") || row_is(row, "aside");
        if (is_card && (!card || text_same_name(row->value, card)))
            section_replace(draft, i, learn(row_retain(row), game));
    }
}
