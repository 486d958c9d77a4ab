/* The views that show a report to be read. */
#include "ui/panes/deck/views.h"
#include "ui/panes/question_view.h"

const struct view deck_turns_view = {
    .name = "Turns",
    .help = "a question turn by turn, going first and second",
    NUDGED_QUESTION_VIEW("turns"),
};

const struct view deck_count_view = {
    .name = "Count",
    .help = "how many of some cards are seen, at the question's time",
    QUESTION_VIEW("distribution"),
};

const struct view deck_copies_view = {
    .name = "Copies",
    .help = "a question with more or fewer copies of a card",
    QUESTION_VIEW("what-if"),
};

const struct view deck_luck_view = {
    .name = "Luck",
    .help = "how unlucky a run of games was",
    NUDGED_QUESTION_VIEW("luck"),
};

const struct view deck_report_view = {
    .name = "Report",
    .help = "starts, draws and prizes for every card and tag, and other reports",
    QUESTION_VIEW("*"),
};
