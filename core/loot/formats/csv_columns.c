#include "core/loot/formats/csv_columns.h"

#include "core/base/text.h"

#define HEADINGS(...) .headings = ((const char *const[]){__VA_ARGS__, NULL})

#define WEIGHT_WORDS "weight ratio frequency freq wt 重み ウェイト 比率 比重 权重 가중치 "
#define CHANCE_WORDS                                                                                    \
    "chance probability prob rate odds percent percentage pct % ‰ permille 確率 割合 率 概率 " \
    "확률 "
#define STAGE_WORDS "floor stage depth wave 階 層 ステージ フロア "
#define LEVEL_WORDS "level lv lvl レベル "
#define COUNT_WORDS "quantity qty count amount num number 個数 数量 "
#define CONTAINER_WORDS                                                                      \
    "table pool chest enemy monster mob boss npc creature entity container box crate gacha " \
    "banner "                                                                                \
    "テーブル 敵 モンスター 宝箱 ガチャ "

static const struct sheet_role roles[ROLES] = {
    [ROLE_TABLE] = {"table",
                    HEADINGS("table", "table name", "loot table", "drop table", "table id",
                             "テーブル", "テーブル名"),
                    CONTAINER_WORDS "id key", .several = true, .help = "which table the row is in"},
    [ROLE_KIND] = {"kind", HEADINGS("row kind"),
                   .help = "the key of a workspace row, as an export writes it"},
    [ROLE_ITEM] = {"item",
                   HEADINGS("item", "item name", "アイテム", "アイテム名", "name", "名前", "名称",
                            "drop", "loot", "reward", "items", "item id", "アイテムID", "id"),
                   "item アイテム object obj prefab reward prize result treasure loot drop entry "
                   "card material resource 報酬 景品 名 name slot",
                   WEIGHT_WORDS CHANCE_WORDS COUNT_WORDS CONTAINER_WORDS LEVEL_WORDS
                   "group type kind category class rarity tier min max no is value price 種別",
                   .several = true, .needed = "items", .help = "what drops"},
    [ROLE_WEIGHT] = {"weight",
                     HEADINGS("weight", "drop weight", "weights", "重み", "ウェイト", "ratio",
                              "比率", "chance", "drop chance", "probability", "確率", "drop rate",
                              "出現率", "ドロップ率", "rate", "odds", "prob", "percent",
                              "percentage", "%"),
                     WEIGHT_WORDS CHANCE_WORDS "rarity",
                     "total sum cumulative table kg crit critical hit bonus nothing nodrop 合計",
                     .numeric = true, .several = true, .needed = "weights",
                     .help = "its weight or its chance"},
    [ROLE_START] = {"start",
                    HEADINGS("min stage", "start", "start stage", "first stage", "stage min",
                             "from stage", "min floor", "start floor", "min level", "開始",
                             "開始ステージ", "開始階"),
                    "min start first from 開始 最小", "table", .numeric = true,
                    .help = "the first stage on which it drops"},
    [ROLE_END] = {"end",
                  HEADINGS("max stage", "end", "end stage", "last stage", "stage max", "to stage",
                           "max floor", "end floor", "max level", "終了", "終了ステージ", "終了階"),
                  "max end last to until 終了 最大", "table", .numeric = true,
                  .help = "the last stage on which it drops"},
    [ROLE_STAGES] = {"stages", HEADINGS("stages", "stage", "floors", "ステージ"), STAGE_WORDS,
                     "table id min max " WEIGHT_WORDS CHANCE_WORDS, .numeric = true,
                     .help = "a floor, or a range such as 2-5"},
    [ROLE_QUANTITY] = {"quantity", HEADINGS("quantity", "qty", "個数", "数量", "count", "amount"),
                       COUNT_WORDS, "table min max roll limit id slot row 最小 最大",
                       .numeric = true, .several = true, .help = "how many drop"},
    [ROLE_LEAST] = {"min quantity",
                    HEADINGS("min quantity", "quantity min", "min qty", "min count", "min amount",
                             "最小個数"),
                    "min minimum 最小 最低", "table roll " STAGE_WORDS LEVEL_WORDS, .numeric = true,
                    .several = true, .help = "the fewest that drop"},
    [ROLE_MOST] = {"max quantity",
                   HEADINGS("max quantity", "quantity max", "max qty", "max count", "max amount",
                            "最大個数"),
                   "max maximum 最大", "table roll " STAGE_WORDS LEVEL_WORDS, .numeric = true,
                   .several = true, .help = "the most that drop"},
    [ROLE_GATE] = {"then chance", .words = CHANCE_WORDS,
                   .barred = "total sum cumulative crit critical hit bonus", .numeric = true,
                   .help = "the chance that it drops, once its weight has picked it"},
    [ROLE_OPENS] = {"table chance", .numeric = true,
                    .help = "the chance that the table is rolled at all"},
    [ROLE_TYPE] = {"type", .help = "whether it is a table or an item"},
    [ROLE_ROLLS] = {"rolls", .words = "rolls picks draws 抽選回数", .barred = "bonus min max",
                    .numeric = true, .help = "how often the table is rolled"},
    [ROLE_NOTHING] = {"nothing", .words = "nodrop nothing ハズレ はずれ", .numeric = true,
                      .help = "the weight of no drop"},
    [ROLE_DICE] = {"dice", .words = "d dice die roll ダイス 出目", .numeric = true, .several = true,
                   .help = "the rolls that give it, such as 01-50"},
};

const struct sheet_scheme loot_scheme = {roles, ROLES};

const char *role_name(enum role role)
{
    return roles[role].name;
}

const char *role_heading(enum role role)
{
    return roles[role].headings[0];
}

int heading_role(const char *heading, int *rank)
{
    return scheme_role_of(&loot_scheme, heading, rank);
}

bool column_names_a_chance(const struct sheet_column *column)
{
    return words_have(column->words, CHANCE_WORDS) && !words_have(column->words, WEIGHT_WORDS);
}

bool column_is_just(const struct sheet_column *column, enum role role)
{
    return words_are_only(
        column->words, roles[role].words,
        "drop loot item reward spawn table global dungeon of per range no number");
}

enum container_sign column_names_a_container(const struct sheet_column *column)
{
    const char *words = column->words;
    if (words_have(words, WEIGHT_WORDS CHANCE_WORDS COUNT_WORDS LEVEL_WORDS "is only min max"))
        return CONTAINER_NO;
    if (words_have(words, CONTAINER_WORDS))
        return CONTAINER_YES;

    static const char bare[] = "id key entry name 名前 名称 dropid lootid rewardid";
    bool place = words_have(words, "source group zone area location biome dungeon グループ 場所");
    return place || keys_contain(bare, column->key) ? CONTAINER_MAYBE : CONTAINER_NO;
}

bool column_names_a_kind(const struct sheet_column *column)
{
    return words_have(column->words, "kind rarity category type tier grade quality rank レア 種類 "
                                     "種別 カテゴリ") &&
           column_names_a_container(column) != CONTAINER_YES;
}

bool column_stages(const struct sheet_column *column, struct range *stages)
{
    const char *number = strpbrk(column->words, "0123456789");
    bool bare = !column->words[strspn(column->words, "0123456789 ")];
    if (!number || !(bare || words_have(column->words, STAGE_WORDS LEVEL_WORDS "f b l act")))
        return false;

    char *rest;
    stages->first = strtoll(number, &rest, 10);
    number = strpbrk(rest, "0123456789");
    stages->last = number ? strtoll(number, NULL, 10) : stages->first;
    return stages->first <= stages->last;
}

void layout_free(struct layout *layout)
{
    ARRAY_FREE(layout->drops);
    ARRAY_FREE(layout->floors);
}

int layout_column(const struct layout *layout, enum role role)
{
    return mapping_column(layout->map, (int)role);
}

const char *layout_heading(const struct layout *layout, int column)
{
    return column < 0 ? "" : layout->map->columns[column].heading;
}
