/* Keys, clicks and pastes from the terminal. */
#pragma once

#include "ui/term/key.h"

enum event_kind { EVENT_KEY, EVENT_CLICK, EVENT_WHEEL, EVENT_PASTE };

struct event {
    enum event_kind kind;
    int key;          /* for the wheel, K_UP or K_DOWN; else 0 unless it is a key */
    int x, y;         /* of the pointer, on the screen */
    const char *text; /* what was pasted; valid until the next event */
    double time;      /* when it was read, by clock_now() */
};

/* For terminal.c. */
void input_start(void);
void input_end(void);

/* False when there is no whole event yet. It waits only for the rest of what has begun. A paste is
 * known by its marks or, where the terminal sends none, by its look. */
bool input_next(struct event *event);
/* Whether any byte has arrived that input_next() has not taken. */
bool input_is_waiting(void);
