/* From an event to whoever should have it. */
#pragma once

#include "ui/app/app.h"

void dispatch_event(struct app *app, const struct event *event);
