#include "ui/term/input.h"

#include <curses.h>

#include "core/base/clock.h"
#include "core/base/limits.h"
#include "core/base/text.h"

enum { CODE_PASTE = KEY_MAX + 1000, CODE_WORD_LEFT, CODE_WORD_RIGHT, ESCAPE_MILLISECONDS = 25 };

#define PASTE_END "\033[201~"
/* After this many quiet seconds, Esc ends a paste that has lost its end mark. */
static const double PASTE_PATIENCE = 3;

/* Sequences that terminals send whatever their terminfo entry says. */
static const struct {
    const char *sequence;
    int code;
} sequences[] = {
    {"\033[200~", CODE_PASTE},
    {"\033[A", KEY_UP},
    {"\033[B", KEY_DOWN},
    {"\033[C", KEY_RIGHT},
    {"\033[D", KEY_LEFT},
    {"\033[H", KEY_HOME},
    {"\033[F", KEY_END},
    {"\033[1~", KEY_HOME},
    {"\033[4~", KEY_END},
    {"\033[Z", KEY_BTAB},
    {"\033[1;5D", CODE_WORD_LEFT},
    {"\033[1;3D", CODE_WORD_LEFT},
    {"\033[1;5C", CODE_WORD_RIGHT},
    {"\033[1;3C", CODE_WORD_RIGHT},
};

static const int keys[][2] = {
    {KEY_UP, K_UP},
    {KEY_DOWN, K_DOWN},
    {KEY_LEFT, K_LEFT},
    {KEY_RIGHT, K_RIGHT},
    {KEY_PPAGE, K_PAGE_UP},
    {KEY_NPAGE, K_PAGE_DOWN},
    {KEY_HOME, K_HOME},
    {KEY_END, K_END},
    {KEY_BACKSPACE, K_BACKSPACE},
    {0x7F, K_BACKSPACE},
    {'\b', K_BACKSPACE},
    {KEY_DC, K_DELETE},
    {KEY_BTAB, K_BACK_TAB},
    {KEY_ENTER, K_ENTER},
    {'\r', K_ENTER},
    {KEY_F(1), K_F1},
    {CODE_WORD_LEFT, K_WORD_LEFT},
    {CODE_WORD_RIGHT, K_WORD_RIGHT},
};

/* Bytes are read, not wide characters, so that UTF-8 can be typed in any locale. */
static struct {
    WINDOW *window; /* reading from stdscr would also paint it */
    struct strbuf character, paste;
    bool pasting;
    size_t end_matched;
    double last_heard;
} input;

void input_start(void)
{
    input.window = newpad(1, 1);
    keypad(input.window, TRUE);
    nodelay(input.window, TRUE);
    set_escdelay(ESCAPE_MILLISECONDS);
    mouseinterval(0);
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        define_key(sequences[i].sequence, 0);
        define_key(sequences[i].sequence, sequences[i].code);
    }
}

void input_end(void)
{
    delwin(input.window);
    strbuf_free(&input.character);
    strbuf_free(&input.paste);
}

static bool end_paste(struct event *event)
{
    input.pasting = false;
    *event = (struct event){.kind = EVENT_PASTE, .text = strbuf_text(&input.paste)};
    return true;
}

/* Past the size limit the rest is dropped; the importer then refuses what is left as too large. */
static bool take_pasted(int code, struct event *event)
{
    if (code != PASTE_END[input.end_matched]) {
        strbuf_add_bytes(&input.paste, PASTE_END, input.end_matched);
        input.end_matched = 0;
    }
    if (code == PASTE_END[input.end_matched])
        return !PASTE_END[++input.end_matched] && end_paste(event);
    if (code > 0 && code <= 0xFF && input.paste.length <= LIMIT_FILE_BYTES)
        strbuf_add_char(&input.paste, (char)code);
    return false;
}

static bool take_mouse(struct event *event)
{
    MEVENT mouse;
    if (getmouse(&mouse) != OK)
        return false;
    int wheel = mouse.bstate & BUTTON4_PRESSED ? K_UP : mouse.bstate & BUTTON5_PRESSED ? K_DOWN : 0;
    *event = (struct event){wheel ? EVENT_WHEEL : EVENT_CLICK, wheel, mouse.x, mouse.y, NULL};
    return wheel || mouse.bstate & BUTTON1_PRESSED;
}

/* The letters of a sequence that curses does not know must not be taken for keys. */
static bool skip_unknown_sequence(void)
{
    int code = wgetch(input.window);
    if (code != '[') {
        if (code != ERR)
            ungetch(code);
        return false;
    }
    do
        code = wgetch(input.window);
    while (code >= ' ' && code < '@');
    return true;
}

static bool take_utf8(int byte, struct event *event)
{
    if (byte >= 0xC0 || input.character.length >= 4)
        strbuf_truncate(&input.character, 0);
    strbuf_add_char(&input.character, (char)byte);
    const char *bytes = strbuf_text(&input.character);
    if (!text_is_valid(bytes, input.character.length))
        return false;
    event->key = text_next(&bytes);
    strbuf_truncate(&input.character, 0);
    return true;
}

static bool take(int code, struct event *event)
{
    *event = (struct event){.kind = EVENT_KEY, .key = code};
    if (code == CODE_PASTE) {
        input.pasting = true;
        input.end_matched = 0;
        strbuf_truncate(&input.paste, 0);
        return false;
    }
    if (code == KEY_MOUSE)
        return take_mouse(event);
    if (code == K_ESCAPE)
        return !skip_unknown_sequence();
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] == code) {
            event->key = keys[i][1];
            return true;
        }
    }
    return code >= 0x80 && code <= 0xFF ? take_utf8(code, event) : code > 0 && code < 0x80;
}

bool input_next(struct event *event)
{
    for (int code; (code = wgetch(input.window)) != ERR;) {
        double quiet = clock_now() - input.last_heard;
        input.last_heard += quiet;
        if (input.pasting && quiet > PASTE_PATIENCE && code == K_ESCAPE) {
            ungetch(code);
            return end_paste(event);
        }
        if (input.pasting ? take_pasted(code, event) : take(code, event))
            return true;
    }
    return false;
}
