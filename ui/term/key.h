/* Keys, free of curses: a key is a character or one of the codes past the end of Unicode. */
#pragma once

#include <stdbool.h>

#include "core/base/strbuf.h"

#define CONTROL(letter) ((letter)&0x1f)

enum {
    K_TAB = '\t',
    K_ENTER = '\n',
    K_ESCAPE = 0x1b,
    K_UP = 0x110000,
    K_DOWN,
    K_LEFT,
    K_RIGHT,
    K_PAGE_UP,
    K_PAGE_DOWN,
    K_HOME,
    K_END,
    K_BACKSPACE,
    K_DELETE,
    K_BACK_TAB,
    K_WORD_LEFT,
    K_WORD_RIGHT,
    K_WORD_DELETE,
    K_F1,
};

enum motion {
    MOTION_NONE,
    MOTION_UP,
    MOTION_DOWN,
    MOTION_LEFT,
    MOTION_RIGHT,
    MOTION_PAGE_UP,
    MOTION_PAGE_DOWN,
    MOTION_FIRST,
    MOTION_LAST,
};

/* Adds "a", "Enter", "^S" and so on. */
void key_describe(int key, struct strbuf *out);
/* Whether the key types a character. */
bool key_is_text(int key);
/* What an arrow or a paging key means; with `letters`, also h, j, k and l. */
enum motion key_motion(int key, bool letters);
/* Where a vertical motion leads in a list of `count` of which `page` show. */
size_t motion_apply(enum motion motion, size_t at, size_t count, int page);
