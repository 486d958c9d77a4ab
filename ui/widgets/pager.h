/* A report to read and scroll, over the panes. */
#pragma once

#include "core/report/report.h"
#include "ui/widgets/dialog.h"

/* Takes over the report. */
void pager_open(struct dialogs *stack, struct report *report, enum chance_style style);
