#include "core/sim/story.h"

void story_add_line(struct story *story, char *label)
{
    struct story_line line = {0};
    line.label = label;
    ARRAY_PUSH(story->lines, line);
}

void story_add_card(struct story *story, const char *name, enum story_role role)
{
    struct story_line *line = &ARRAY_LAST(story->lines);
    ARRAY_PUSH(line->cards, (struct story_card){xstrdup(name), role});
}

static void free_line(struct story_line *line)
{
    ARRAY_EACH (card, line->cards)
        free(card->name);
    ARRAY_FREE(line->cards);
    free(line->label);
}

void story_remove_line(struct story *story, size_t index)
{
    free_line(&story->lines.items[index]);
    ARRAY_REMOVE(story->lines, index);
}

void story_free(struct story *story)
{
    ARRAY_EACH (line, story->lines)
        free_line(line);
    ARRAY_FREE(story->lines);
}
