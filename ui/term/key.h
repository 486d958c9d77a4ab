/* Keys, free of curses: a key is a character or one of the codes past the end of Unicode. */
#pragma once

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
    K_F1,
};
