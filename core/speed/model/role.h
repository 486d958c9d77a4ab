/* What a Pokémon is for, as its item and moves tell. */
#pragma once

enum speed_role { ROLE_PLAIN, ROLE_SCARF, ROLE_SASH, ROLE_BULKY, ROLE_SETTER, SPEED_ROLES };
/* Every role but the plain one is given as a fraction of a species. */
#define EACH_GIVEN_ROLE(role) \
    for (enum speed_role role = ROLE_SCARF; (role) < SPEED_ROLES; (role)++)

struct speed_role_type {
    const char *key, *label;
    double price; /* of a point under the players model, beside a plain one's */
    /* The items or moves that show it, ending with NULL; Japanese names follow the English. */
    const char *signs[11];
};

extern const struct speed_role_type speed_roles[SPEED_ROLES];

/* The role that an item or a move shows, whatever its case and spaces; else ROLE_PLAIN. */
enum speed_role speed_role_shown_by(const char *name);
/* From fractions that may overlap, to parts that add up to 1. Items that come to more than the
 * whole are scaled down, and the setters are taken from the bulky and the plain. */
void speed_role_parts(const double fractions[SPEED_ROLES], double parts[SPEED_ROLES]);
