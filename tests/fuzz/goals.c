/* Goals and questions about loot, as they are typed and as they are saved. */
#include "core/io/workspace_file.h"
#include "core/loot/rows/phrase.h"
#include "core/loot/rows/read.h"
#include "core/loot/solve/ask.h"
#include "tests/fuzz/targets.h"

static const char TABLES[] = "[table]\nname = Top\n"
                             "item = Herb | weight 70 | rarity common | kind heal | value 10\n"
                             "item = Iron sword | weight 1@1 9@5 | rarity rare | value 1.5\n"
                             "open = Rare | rarity legendary | stages 2-\n"
                             "[table]\nname = Rare\nitem = Relic | value 2000\nnothing = Dust\n";

static bool is_read_or_refused(struct loot_source source, const char *text, struct error *broken)
{
    struct loot_goal goal;
    struct loot_asked asked;
    struct error errors[2] = {0};
    const bool read[] = {loot_goal_parse(source, text, &goal, &errors[0]),
                         loot_asked_parse(source, text, 1, &asked, &errors[1])};
    loot_goal_free(&goal);
    loot_asked_free(&asked);

    for (size_t i = 0; i < COUNT_OF(read); i++)
        if (!read[i] && (!*errors[i].message || (size_t)errors[i].column > strlen(text) + 1))
            return FAIL(broken, "a mistake is at column %d: %s", errors[i].column,
                        errors[i].message);
    return true;
}

bool fuzz_goal(const char *bytes, size_t length, struct error *broken)
{
    (void)length;
    struct document *document = workspace_parse(TABLES, NULL);
    struct loot_model *model =
        loot_read(document, (size_t)document_find(document, KIND_TABLE, NULL), NULL, NULL);
    struct loot_source source = {document, model};
    struct loot_vocabulary words = {0};
    struct strings texts = {0};
    loot_vocabulary_read(source, &words);
    strings_add(&texts, bytes);
    ARRAY_PUSH(texts, loot_phrase_question(&words, bytes));
    loot_phrase_goals(source, &words, bytes, &texts);

    bool ok = true;
    ARRAY_EACH (text, texts)
        ok = ok && is_read_or_refused(source, *text, broken);
    strings_free(&texts);
    loot_vocabulary_free(&words);
    loot_model_free(model);
    document_release(document);
    return ok;
}
