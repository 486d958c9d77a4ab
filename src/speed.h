/* From a file or a shape, and the flags that change it, to a scenario. */
#pragma once

#include "core/speed/rows/scenario.h"
#include "src/cli.h"

/* --epsilon, --rules, --levels, --level, --nature-cost and --method. */
extern const struct setting speed_rule_flags[];

/* Opens `path`, picks the scenario that --name asks for, and applies those flags. Returns a draft
 * of its section, or NULL after printing why and setting *status. */
struct section *speed_open(const struct args *args, const char *path, enum status *status);
/* Reads the section and prints its warnings, or its first error. Release the scenario either way.
 */
enum status speed_read(const struct args *args, const char *path, const struct section *section,
                       struct speed_scenario *scenario);

/* The parts of speed_open(), for a section that comes from no file. A row that a flag sets has no
 * line, so an error in it is not blamed on the file. */
void speed_apply_rule_flags(const struct args *args, struct section *draft);
void speed_set_from_flag(struct section *draft, const char *key, const char *value);
/* A flag that the rules would ignore is more likely a mistake than a wish, so it is bad usage. */
enum status speed_check_rule_flags(const struct args *args, enum speed_rules_kind kind);
