#include "core/speed/report/data.h"

#include "core/speed/model/spending.h"

static double multiplier(const struct speed_class *class)
{
    return class->scarf ? 1.5 : 1;
}

static double share_of(const struct speed_game *game, const struct speed_class *class,
                       const double *shares)
{
    return shares ? shares[class - game->classes.items] : class->share;
}

json_t *speed_option_json(const struct speed_game *game, const struct speed_option *option)
{
    json_t *object = json_pack("{si ss si}", "points", option->points, "nature",
                               speed_nature_sign(option->nature), "speed", option->speed);
    if (game->rules.kind == RULES_STANDARD)
        json_object_set_new(object, "evs", json_integer(option->amount));
    return object;
}

json_t *speed_classes_json(const struct speed_game *game, const double *shares, const double *p)
{
    json_t *classes = json_array();
    ARRAY_EACH (class, game->classes) {
        json_t *options = json_array();
        for (size_t i = class->first; i < class->first + class->count; i++) {
            if (p[i] < SPEED_NEGLIGIBLE)
                continue;
            json_t *option = speed_option_json(game, &game->options.items[i]);
            json_object_set_new(option, "p", json_real(p[i]));
            json_array_append_new(options, option);
        }
        double share = share_of(game, class, shares);
        json_array_append_new(classes,
                              json_pack("{si sf sf so}", "base", class->base, "multiplier",
                                        multiplier(class), "share", share, "options", options));
    }
    return classes;
}

json_t *speed_equilibrium_json(const struct speed_game *game,
                               const struct speed_equilibrium *equilibrium)
{
    return json_pack("{sf sf ss sb sf so}", "epsilon", equilibrium->epsilon, "exploitability",
                     equilibrium->exploitability, "method", speed_method_names[equilibrium->method],
                     "fallback", equilibrium->fallback, "mean_points",
                     speed_field_spending(game, NULL, equilibrium->p).points, "classes",
                     speed_classes_json(game, NULL, equilibrium->p));
}

void speed_add_scenario_json(const struct speed_scenario *scenario, json_t *object)
{
    json_object_set_new(object, "name", json_of_text(scenario->name));
    json_object_set_new(object, "rules", json_string(speed_rules_names[scenario->rules.kind]));
    json_object_set_new(object, "unit", json_string(speed_rules_unit(&scenario->rules)));
    json_object_set_new(object, "notes", json_of_strings(&scenario->notes));
}

struct table *speed_options_table(bool compared)
{
    return table_new(NULL, (const char *[]){"epsilon", "base", "multiplier", "share", "points",
                                            "evs", "plus_nature", "speed", "p",
                                            compared ? "strategy" : NULL, NULL});
}

void speed_options_table_add(struct table *table, const struct speed_game *game, double epsilon,
                             const double *shares, const double *p, const char *strategy)
{
    ARRAY_EACH (class, game->classes) {
        for (size_t i = class->first; i < class->first + class->count; i++) {
            const struct speed_option *option = &game->options.items[i];
            if (p[i] < SPEED_NEGLIGIBLE)
                continue;
            table_add_real(table, CELL_AMOUNT, epsilon);
            table_add_count(table, class->base);
            table_add_real(table, CELL_AMOUNT, multiplier(class));
            table_add_real(table, CELL_CHANCE, share_of(game, class, shares));
            table_add_count(table, option->points);
            if (game->rules.kind == RULES_STANDARD)
                table_add_count(table, option->amount);
            else
                table_add_empty(table);
            table_add_count(table, option->nature == NATURE_PLUS);
            table_add_count(table, option->speed);
            table_add_real(table, CELL_CHANCE, p[i]);
            if (strategy)
                table_add_text(table, strategy);
        }
    }
}
