#include "ui/term/input.h"

#include <curses.h>

#include "core/base/clock.h"
#include "core/base/limits.h"
#include "core/base/text.h"

enum { CODE_PASTE = KEY_MAX + 1000, CODE_MOUSE, CODE_OLD_MOUSE, CODE_WORD_LEFT, CODE_WORD_RIGHT };
enum { ESCAPE_MILLISECONDS = 25 };

#define PASTE_END "\033[201~"
/* After this many quiet seconds, Esc ends a paste that has lost its end mark. */
static const double PASTE_PATIENCE = 3;

/* Sequences that terminals send whatever their terminfo entry says. */
static const struct {
    const char *sequence;
    int code;
} sequences[] = {
    {"\033[200~", CODE_PASTE},
    {"\033[<", CODE_MOUSE},
    {"\033[M", CODE_OLD_MOUSE},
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

/* The rest of a sequence may be a moment behind its start. */
static int next_in_sequence(void)
{
    wtimeout(input.window, ESCAPE_MILLISECONDS);
    int code = wgetch(input.window);
    nodelay(input.window, TRUE);
    return code;
}

/* Reads "1;2;3X" into as many numbers as fit, and returns the final letter. */
static int read_parameters(int numbers[3])
{
    int code, at = 0;
    while ((code = next_in_sequence()) >= ' ' && code < '@') {
        at += code == ';';
        if (code >= '0' && code <= '9' && at < 3)
            numbers[at] = MIN(numbers[at] * 10 + code - '0', 99999);
    }
    return code;
}

/* Read here because getmouse() loses a press whose release arrives with it. */
static bool take_mouse(int code, struct event *event)
{
    enum { LEFT = 0, WHEEL_UP = 64, WHEEL_DOWN = 65, MODIFIERS = 28 };
    int numbers[3] = {0};
    for (int i = 0; code == CODE_OLD_MOUSE && i < 3; i++)
        numbers[i] = next_in_sequence() - ' ';
    bool pressed = code == CODE_OLD_MOUSE || read_parameters(numbers) == 'M';
    int button = numbers[0] & ~MODIFIERS;
    int wheel = button == WHEEL_UP ? K_UP : button == WHEEL_DOWN ? K_DOWN : 0;
    *event = (struct event){wheel ? EVENT_WHEEL : EVENT_CLICK, wheel, numbers[1] - 1,
                            numbers[2] - 1, NULL};
    return pressed && (wheel || button == LEFT);
}

/* The letters of a sequence that curses does not know must not be taken for keys. */
static bool skip_unknown_sequence(void)
{
    int code = wgetch(input.window);
    if (code == '[')
        read_parameters((int[3]){0});
    else if (code != ERR)
        ungetch(code);
    return code == '[';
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
    if (code == CODE_MOUSE || code == CODE_OLD_MOUSE)
        return take_mouse(code, event);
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
