#include "ui/app/unreadable.h"

#include "core/base/text.h"
#include "core/io/decode.h"
#include "core/io/file.h"
#include "ui/app/importing.h"
#include "ui/app/mapping_screen.h"
#include "ui/app/opening.h"
#include "ui/widgets/menu.h"

enum { LINES_AROUND = 2, QUOTED_WIDTH = 56 };

static void add_line(const char *line, int number, bool blamed, struct strbuf *out)
{
    strbuf_addf(out, "\n%s%5d│ ", blamed ? "▸" : "·", number);
    for (int width = 0; *line && *line != '\n' && width < QUOTED_WIDTH;) {
        int codepoint = text_next(&line);
        strbuf_add_codepoint(out, codepoint == '\t' ? ' ' : codepoint);
        width += text_codepoint_width(codepoint);
    }
    strbuf_add(out, *line && *line != '\n' ? "…" : "");
}

static void add_excerpt(const char *text, int blamed, struct strbuf *out)
{
    for (int number = 1; *text && number <= blamed + LINES_AROUND; number++) {
        if (number >= blamed - LINES_AROUND)
            add_line(text, number, number == blamed, out);
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
}

char *unreadable_explain(const char *path, const char *encoding, const struct error *error)
{
    struct strbuf out = {0}, bytes = {0};
    error_describe(error, NULL, &out);

    struct decoded decoded;
    bool has_place = error->line && !error->file[0];
    if (has_place && file_read(path, &bytes, NULL) &&
        decode_text(strbuf_text(&bytes), bytes.length, encoding, &decoded, NULL)) {
        strbuf_add_char(&out, '\n');
        add_excerpt(decoded.text, error->line, &out);
        free(decoded.text);
    }
    strbuf_free(&bytes);
    return strbuf_take(&out);
}

static void read_again(void *state)
{
    struct app *app = state;
    opening_start(app, app->unreadable.path);
}

static void show_again(struct app *app);

static void change_settings(void *state)
{
    show_again(state);
    importing_options(state);
}

static void map_columns(void *state)
{
    struct app *app = state;
    mapping_screen_open(app, app->unreadable.path, app->import, MAPPING_OPENS);
}

/* The last is only for a sheet of loot. */
static const struct action ways_on[] = {
    {"Read it again", {'r'}, NULL, "once you have mended it, or said how", read_again},
    {"Say how to read it", {'s'}, NULL, "its encoding, and which column is which", change_settings},
    {"Open another file", {'o'}, NULL, "this one is left as it is", opening_ask},
    {"Choose its columns", {'c'}, NULL, "with its rows and their odds in view", map_columns},
};

static void go_on(void *state, size_t index)
{
    ways_on[index].run(state);
}

static void show_again(struct app *app)
{
    char *title = xformat("%s could not be read", path_base(app->unreadable.path));
    struct menu *menu = menu_open(&app->desk.dialogs, title, go_on, app);
    menu_explain(menu, "%s", app->unreadable.explanation);
    size_t count = COUNT_OF(ways_on) - !app->unreadable.is_sheet;
    for (const struct action *way = ways_on; way < ways_on + count; way++)
        menu_add_keyed(menu, way->keys[0], way->name, way->help);
    free(title);
}

void unreadable_show(struct app *app, const char *path, const char *explanation, bool is_sheet)
{
    app->unreadable.is_sheet = is_sheet;
    replace_string(&app->unreadable.path, path);
    replace_string(&app->unreadable.explanation, explanation);
    show_again(app);
}
