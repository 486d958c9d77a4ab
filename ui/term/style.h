/* How text looks, by what it means. Colour may be absent: never let it carry a meaning alone. */
#pragma once

enum {
    STYLE_PLAIN,
    STYLE_DIM,    /* headings, axes, hints, rows that do not count */
    STYLE_ACCENT, /* keys, bars, the pane in focus */
    STYLE_GOOD,
    STYLE_WARNING,
    STYLE_BAD,
    STYLE_SERIES, /* STYLE_SERIES + i, for i below SERIES_COLOURS */
    SERIES_COLOURS = 6,

    /* These can be added to any of the above. */
    STYLE_BOLD = 0x100,
    STYLE_SELECTED = 0x200, /* the row under the cursor */
    STYLE_INVERSE = 0x400,  /* the cell under the cursor, a chosen tab */
    STYLE_UNDERLINE = 0x800,
};

/* The characters that a terminal can be sent. */
enum repertoire {
    REPERTOIRE_UNICODE,
    REPERTOIRE_UNAMBIGUOUS, /* none of those that East Asian terminals may draw twice as wide */
    REPERTOIRE_ASCII,
};
