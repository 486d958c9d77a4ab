#include "core/speed/model/team_names.h"

#include <ctype.h>

#include "core/base/text.h"
#include "core/dex/species.h"

static const struct known_name {
    enum team_effect effect;
    char names[SPECIES_LANGUAGES][28];
} known[] = {
    {EFFECT_SCARF, {"Choice Scarf", "こだわりスカーフ", "Mouchoir Choix", "Wahlschal"}},
    {EFFECT_HALVING, {"Iron Ball", "くろいてっきゅう", "Balle Fer", "Eisenkugel"}},
    {EFFECT_HALVING, {"Macho Brace", "きょうせいギプス", "Bracelet Macho", "Machoband"}},
    {EFFECT_HALVING, {"Power Anklet", "パワーアンクル", "Chaîne Pouvoir", "Machtkette"}},
    {EFFECT_HALVING, {"Power Band", "パワーバンド", "Bandeau Pouvoir", "Machtband"}},
    {EFFECT_HALVING, {"Power Belt", "パワーベルト", "Ceinture Pouvoir", "Machtgurt"}},
    {EFFECT_HALVING, {"Power Bracer", "パワーリスト", "Poignet Pouvoir", "Machtreif"}},
    {EFFECT_HALVING, {"Power Lens", "パワーレンズ", "Lentille Pouvoir", "Machtlinse"}},
    {EFFECT_HALVING, {"Power Weight", "パワーウエイト", "Poids Pouvoir", "Machtgewicht"}},
    {EFFECT_BOOSTER_ENERGY,
     {"Booster Energy", "ブーストエナジー", "Énergie Booster", "Energiekapsel"}},
    {EFFECT_TRICK_ROOM, {"Trick Room", "トリックルーム", "Distorsion", "Bizarroraum"}},
    {EFFECT_CHLOROPHYLL, {"Chlorophyll", "ようりょくそ", "Chlorophylle", "Chlorophyll"}},
    {EFFECT_SWIFT_SWIM, {"Swift Swim", "すいすい", "Glissade", "Wassertempo"}},
    {EFFECT_SAND_RUSH, {"Sand Rush", "すなかき", "Baigne Sable", "Sandscharrer"}},
    {EFFECT_SLUSH_RUSH, {"Slush Rush", "ゆきかき", "Chasse-Neige", "Schneescharrer"}},
    {EFFECT_SURGE_SURFER, {"Surge Surfer", "サーフテール", "Surf Caudal", "Surf-Schweif"}},
    {EFFECT_UNBURDEN, {"Unburden", "かるわざ", "Délestage", "Entlastung"}},
    {EFFECT_PROTOSYNTHESIS, {"Protosynthesis", "こだいかっせい", "Paléosynthèse", "Paläosynthese"}},
    {EFFECT_QUARK_DRIVE, {"Quark Drive", "クォークチャージ", "Charge Quantique", "Quantenantrieb"}},
    {EFFECT_QUICK_FEET, {"Quick Feet", "はやあし", "Pied Véloce", "Rasanz"}},
};

static int next_letter(const char **cursor)
{
    while (**cursor && !(**cursor & 0x80) && !isalnum((unsigned char)**cursor))
        ++*cursor;
    int letter = (unsigned char)**cursor;
    *cursor += letter != 0;
    return letter < 0x80 ? tolower(letter) : letter;
}

bool team_same_word(const char *a, const char *b)
{
    for (;;) {
        int letter = next_letter(&a);
        if (letter != next_letter(&b))
            return false;
        if (!letter)
            return true;
    }
}

static const struct known_name *find(const char *name)
{
    bool plain = text_is_ascii(name);
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        for (int language = 0; language < SPECIES_LANGUAGES; language++) {
            const char *own = known[i].names[language];
            if (plain ? team_same_word(name, own) : text_same_name(name, own))
                return &known[i];
        }
    }
    return NULL;
}

enum team_effect team_effect_of(const char *name)
{
    const struct known_name *found = name ? find(name) : NULL;
    return found ? found->effect : EFFECT_NONE;
}

const char *team_in_english(const char *name)
{
    const struct known_name *found = find(name);
    return found ? found->names[SPECIES_ENGLISH] : name;
}

const char *team_effect_name(enum team_effect effect)
{
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].effect == effect)
            return known[i].names[SPECIES_ENGLISH];
    return "";
}
