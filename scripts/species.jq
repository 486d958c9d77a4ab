# Writes core/dex/species.inc; scripts/make-species runs it.

def fossils: ["Omanyte", "Kabuto", "Aerodactyl", "Lileep", "Anorith", "Cranidos", "Shieldon",
  "Tirtouga", "Archen", "Tyrunt", "Amaura", "Dracozolt", "Arctozolt", "Dracovish", "Arctovish"];

# Must agree with name_key() in core/dex/species.c.
def key: gsub("♀"; "f") | gsub("♂"; "m") | gsub("ß"; "ss") | gsub("œ"; "oe")
  | gsub("[^a-z0-9\u3041-\u30fa\u30fc\u4e00-\u9fff]"; "")
  | explode | map(if . >= 12353 and . <= 12438 then . + 96 else . end) | implode; # hiragana, as katakana

def lines($per_line): range(0; length; $per_line) as $start
  | .[$start:$start + $per_line] | join(",") + ",";

def braced: "{\(map(tostring) | join(","))}";

def is_cosmetic($base): .name != $base.name and (
  (.forme | test("Totem|Gmax|Starter"))
  or (.baseStats == $base.baseStats and (.forme | test("^(Alola|Galar|Hisui|Paldea)") | not))
  or $base.name == "Pikachu");

def flags($base; $line): is_cosmetic($base) as $cosmetic | [
    (select(if $cosmetic then $base else . end | (.evos // []) == []) | "FINAL"),
    (select(.canHatch and .evos != null and .evos != [] and .eggGroups == ["Undiscovered"]) | "BABY"),
    (select($line | any(IN(fossils[]))) | "FOSSIL"),
    (select(.forme | test("Mega")) | "MEGA"),
    (select(.battleOnly or (.forme | test("Mega|Eternamax"))) | "BATTLE"),
    (select($cosmetic) | "COSMETIC"),
    (select(.num < 0) | "FAN")
  ] | if . == [] then "0" else join("|") end;

. as $input
| [.species | unique_by(.name)[] | select(.num > 0 or .isNonstandard == "CAP")]
| sort_by(.num < 0, (.num | fabs), .name != .baseSpecies)
| . as $all
| INDEX(.name) as $named
| (to_entries | map({key: .value.name, value: .key}) | from_entries) as $index
| ([$input.items[].megaStone // {} | to_entries[] | {key: .value, value: .key}] | from_entries) as $holder
| ([$all[].abilities[]] | unique | map(select(. != ""))) as $abilities
| ($abilities | to_entries | map({key: .value, value: .key}) | from_entries) as $ability_index
| def line: .name, ($named[.prevo // ""] // empty | line);
  def as_key: $input.decomposed[.] | key;
  def names: . as $species | .name,
    ($input.languages[] | if $species.num > 0 and $species.name == $species.baseSpecies
                          then .[$species.num - 1] else "" end);
  "/* Written by scripts/make-species from the npm packages \($sources).",
  " * Both are under the MIT licence: see share/licenses/species.txt. */",
  "static const struct species table[] = {",
  ( $all[] | $named[.baseSpecies] as $base
    | ($holder[.name] // ([.battleOnly] | flatten[0])) as $from
    | [ "{\([names | tojson] | join(","))}",
        (if .name == $base.name then .baseForme else .forme end // "" | tojson),
        (if $from then .requiredItem // "" else "" end | tojson),
        (if $from then .requiredAbility // .requiredMove // "" else "" end | tojson),
        ([.num, 0] | max), .baseStats.spe, (.baseStats | [.atk, .def, .spa, .spd] | braced),
        (.abilities | [.["0", "1", "H"] | $ability_index[. // ""] // -1] | braced),
        $index[$base.name], $index[.prevo // ""] // -1, $index[$from // ""] // -1,
        $index[[.battleOnly] | flatten[1] // ""] // -1,
        flags($base; [$base | line]) ]
    | "{\(map(tostring) | join(","))}," ),
  "};",
  "static const char ability_names[][ABILITY_SIZE] = {",
  ($abilities | map(tojson) | lines(8)),
  "};",
  "static const struct keyed_name names_by_key[] = {",
  ( [ $all[] | $index[.name] as $row | [names] | to_entries[] | select(.value != "")
      | [(.value | as_key), .key, $row] ]
    | sort | unique_by(.[0]) | map("{\(.[0] | tojson),\(.[2])}") | lines(5) ),
  "};",
  "static const struct forme_word forme_words[] = {",
  ( $input.formes.words | to_entries[] | (.key | as_key) as $forme
    | .value | map("{\(as_key | tojson),\($forme | tojson)}") | lines(10) ),
  "};",
  "static const char forme_endings[][KEY_SIZE] = {",
  ($input.formes.endings | map(as_key | tojson) | lines(10)),
  "};"
