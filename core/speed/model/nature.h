/* The 25 natures by name. A nature raises one stat and lowers another, or the same one. */
#pragma once

#include "core/speed/model/stat.h"

/* The nature of that English, Japanese, French or German name, in any case, as a number from 0; or
 * -1. */
int nature_find(const char *name);
const char *nature_name(int nature);
enum speed_nature nature_on_speed(int nature);
/* 90, 100 or 110, for Attack, Defense, Special Attack or Special Defense, counted from 0. */
int nature_percent(int nature, int other_stat);
/* The nature that has `effect` on Speed and is otherwise most like `nature`, which may be -1:
 * Adamant becomes Jolly or Brave, and Timid becomes Modest or Quiet. */
int nature_retuned(int nature, enum speed_nature effect);
