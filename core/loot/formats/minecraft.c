#include "core/base/text.h"
#include "core/io/file.h"
#include "core/loot/formats/formats.h"
#include "core/loot/formats/minecraft_conditions.h"
#include "core/loot/formats/minecraft_files.h"
#include "core/loot/formats/minecraft_functions.h"

enum { MOST_TABLES = 5000 };

/* A table that has been met, and waits to be read. */
struct pending {
    char *name;
    char *path;   /* of its file, resolved; or NULL */
    json_t *json; /* NULL until its file is loaded */
    bool foreign; /* it is not in the file that the user named */
};

struct import {
    struct minecraft reader;
    ARRAY(struct pending) tables;
    struct name_index names, paths; /* to places in `tables` */
    json_t *ids;                    /* to the names of their tables */
    size_t current, bytes;
    struct section *section;
};

static enum likeness recognise(const struct source *source)
{
    if (json_object_get(source->json, "pools"))
        return LIKENESS_CERTAIN;
    /* A table that drops nothing has no pools. */
    const char *type = json_string_value(json_object_get(source->json, "type"));
    bool bare = type && text_starts_with(type, "minecraft:") &&
                json_object_size(source->json) ==
                    1U + (json_object_get(source->json, "random_sequence") != NULL);
    return bare ? LIKENESS_LIKELY : LIKENESS_NONE;
}

/* Returns the name that the table gets. */
static const char *enlist(struct import *import, const char *name, const char *path, json_t *json)
{
    int number = (int)import->tables.count;
    struct pending table = {xstrdup(name), path ? xstrdup(path) : NULL, json_incref(json),
                            !json || import->reader.file};
    while (name_index_add(&import->names, table.name, number) != number) {
        char *numbered = xformat("%s %d", table.name, number + 1);
        free(table.name);
        table.name = numbered;
    }
    if (table.path)
        name_index_add(&import->paths, table.path, number);
    ARRAY_PUSH(import->tables, table);
    return table.name;
}

static const char *table_named(struct import *import, const json_t *entry, const char *id)
{
    const char *near = import->tables.items[import->current].path, *name = id;
    if (json_object_get(import->ids, id))
        return json_string_value(json_object_get(import->ids, id));
    char *path = near ? minecraft_find_table(near, id) : NULL;
    int known = path ? name_index_get(&import->paths, path) : -1;
    if (known >= 0)
        name = import->tables.items[known].name;
    else if (path)
        name = enlist(import, id, path, NULL);
    else
        minecraft_tell(&import->reader, SEVERITY_WARNING, entry,
                       "no file for the table \"%s\" is in the folders around this one", id);
    json_object_set_new(import->ids, id, json_string(name));
    free(path);
    return name;
}

static void add_opened_table(struct import *import, const json_t *entry, struct strbuf *out)
{
    json_t *value = json_object_get(entry, "value");
    const char *id = minecraft_id_at(entry, value ? "value" : "name");
    if (MAX(import->tables.count, json_object_size(import->ids)) > MOST_TABLES) {
        minecraft_fail(&import->reader, entry, "more tables than the limit of %d", MOST_TABLES);
    } else if (json_is_object(value)) {
        struct pending parent = import->tables.items[import->current];
        char *name = xformat("%s/inline", parent.name);
        strbuf_add(out, enlist(import, name, parent.path, value));
        free(name);
    } else if (*id) {
        strbuf_add(out, table_named(import, entry, id));
    }
}

/* Consumes the row. The field is left out if `text` is `usual`; `text` is emptied. */
static struct row *with_field(struct row *row, const char *name, struct strbuf *text,
                              const char *usual)
{
    if (!text_equal(strbuf_text(text), usual))
        row = row_with_another(row, name, strbuf_text(text));
    strbuf_free(text);
    return row;
}

static struct row *new_row(const struct import *import, const json_t *json, const char *key,
                           const char *value)
{
    int line = import->reader.file ? 0 : json_line(json);
    return row_from(&(struct row_parts){.key = key, .value = value, .line = line});
}

/* Adds the object's conditions and the steps, and appends the row. Consumes both. */
static void finish_row(struct import *import, const json_t *json, struct row *row,
                       struct strings *steps)
{
    enum { MOST_STEPS = 100 };
    struct strbuf condition = {0};
    if (steps->count > MOST_STEPS)
        minecraft_fail(&import->reader, json, "more functions than the limit of %d", MOST_STEPS);
    minecraft_add_conditions(&import->reader, json, &condition);
    row = with_field(row, "if", &condition, "");
    for (size_t i = 0; i < MIN(steps->count, MOST_STEPS); i++) {
        const char *step = steps->items[i];
        if (i == 0 && row_is(row, "item") && text_starts_with(step, "set ") &&
            !strstr(step, " if "))
            row = row_with_another(row, "quantity", step + strlen("set "));
        else
            row = row_with_another(row, "then", step);
    }
    strings_free(steps);
    section_append(import->section, with_field(row, "unread", &import->reader.unread, ""));
}

/* Returns the key of the row for an entry that is not a group, and adds its value. */
static const char *name_candidate(struct import *import, const json_t *entry, const char *type,
                                  struct strbuf *name)
{
    const char *id = minecraft_id_at(entry, "name");
    if (text_equal(type, "empty"))
        return "nothing";
    if (text_equal(type, "loot_table")) {
        add_opened_table(import, entry, name);
        return "open";
    }
    if (text_equal(type, "tag") && json_is_true(json_object_get(entry, "expand")))
        minecraft_unread(&import->reader, entry, "expanded tag", id,
                         "it counts as one entry, where the game makes one of each item");
    else if (!minecraft_is_among(type, "item tag dynamic"))
        minecraft_unread(&import->reader, entry, "entry type", type, "it counts as one item");
    strbuf_addf(name, "%s%s", text_equal(type, "tag") ? "#" : "",
                *id || text_equal(type, "item") ? id : type);
    return "item";
}

static const json_t *list_at(struct import *import, const json_t *owner, const char *key)
{
    const json_t *list;
    struct error cause;
    if (!json_objects_at(owner, key, &list, &cause))
        minecraft_fail(&import->reader, owner, "%s", cause.message);
    return list;
}

static void read_entries(struct import *import, const json_t *owner, const char *key, int depth);

static void read_entry(struct import *import, const json_t *entry, int depth)
{
    struct minecraft *reader = &import->reader;
    const char *type = json_object_get(entry, "type") ? minecraft_id_at(entry, "type") : "item";
    bool group = minecraft_is_among(type, "alternatives sequence group");
    struct strbuf text = {0};
    struct strings steps = {0};
    minecraft_check_keys(
        reader, entry, group ? "type children" : "type name value weight quality expand entryName");
    const char *key = group ? "group" : name_candidate(import, entry, type, &text);
    if (group)
        strbuf_add(&text, text_equal(type, "group") ? "all" : type);
    else if (!text.length && !text_equal(key, "nothing"))
        minecraft_fail(reader, entry, "the entry has no name");
    minecraft_add_steps(reader, entry, text_equal(key, "item") ? &text : NULL, &steps);
    struct row *row = new_row(import, entry, key, strbuf_text(&text));
    strbuf_free(&text);
    if (!group) {
        minecraft_add_constant(reader, entry, "weight", "1", &text);
        row = with_field(row, "weight", &text, "");
        minecraft_add_constant(reader, entry, "quality", "0", &text);
        row = with_field(row, "luck", &text, "0");
    }
    strbuf_addf(&text, "%d", depth);
    finish_row(import, entry, with_field(row, "depth", &text, "0"), &steps);
    if (group)
        read_entries(import, entry, "children", depth + 1);
}

static void read_entries(struct import *import, const json_t *owner, const char *key, int depth)
{
    const json_t *entries = list_at(import, owner, key);
    for (size_t i = 0; i < json_array_size(entries) && !import->reader.failed; i++)
        read_entry(import, json_array_get(entries, i), depth);
}

static void read_pool(struct import *import, const json_t *pool)
{
    struct minecraft *reader = &import->reader;
    struct strbuf text = {0};
    struct strings steps = {0};
    minecraft_check_keys(reader, pool, "rolls bonus_rolls entries name");
    if (json_object_get(pool, "rolls"))
        minecraft_add_amount(reader, pool, "rolls", &text);
    else
        minecraft_tell(reader, SEVERITY_WARNING, pool, "the pool has no rolls: it is rolled once");
    struct row *row = with_field(new_row(import, pool, "pool", "weighted"), "rolls", &text, "");
    minecraft_add_constant(reader, pool, "bonus_rolls", "0", &text);
    minecraft_add_steps(reader, pool, NULL, &steps);
    finish_row(import, pool, with_field(row, "luck", &text, "0"), &steps);
    read_entries(import, pool, "entries", 0);
}

/* Spaces around an id would make it another item, or a type that is not known. */
static void trim_strings(json_t *json)
{
    size_t index;
    const char *key;
    json_t *member;
    json_array_foreach (json, index, member)
        trim_strings(member);
    json_object_foreach (json, key, member)
        trim_strings(member);
    if (json_is_string(json)) {
        char *tidy = text_tidy(json_string_value(json));
        json_string_set(json, text_trim(tidy));
        free(tidy);
    }
}

static void read_table(struct import *import, struct document *draft)
{
    struct minecraft *reader = &import->reader;
    struct pending *table = &import->tables.items[import->current];
    reader->file = table->foreign ? table->path : NULL;
    if (!table->json) {
        table->json = minecraft_load_table(table->path, &import->bytes, reader->error);
        trim_strings(table->json);
    }
    const json_t *json = table->json;
    reader->failed = !json;
    if (!json_is_object(json))
        minecraft_fail(reader, json, "this is not a loot table");
    import->section = section_new(KIND_TABLE, table->name);
    document_append(draft, import->section);
    minecraft_check_keys(reader, json, "type pools random_sequence");
    struct strings steps = {0};
    minecraft_add_steps(reader, json, NULL, &steps);
    ARRAY_EACH (step, steps)
        section_append(import->section, new_row(import, json, "then", *step));
    strings_free(&steps);
    if (json_object_get(json, "conditions") || json_object_get(json, "condition"))
        minecraft_unread(reader, json, "key", "conditions", "a whole table cannot have any");
    const json_t *pools = list_at(import, json, "pools");
    for (size_t i = 0; i < json_array_size(pools) && !reader->failed; i++)
        read_pool(import, json_array_get(pools, i));
    strbuf_free(&reader->unread);
}

static bool read_minecraft(const struct source *source, struct document *draft,
                           struct problems *problems, struct error *error)
{
    struct import import = {{problems, error, .switches = json_object()}, .ids = json_object()};
    char *path = source->path ? path_resolve(source->path) : NULL;
    json_mark_lines(source->json, source->text);
    trim_strings(source->json);
    enlist(&import, source->name, path, source->json);
    for (; import.current < import.tables.count && !import.reader.failed; import.current++)
        read_table(&import, draft);
    ARRAY_EACH (table, import.tables) {
        free(table->name);
        free(table->path);
        json_decref(table->json);
    }
    ARRAY_FREE(import.tables);
    name_index_free(&import.names);
    name_index_free(&import.paths);
    json_decref(import.ids);
    json_decref(import.reader.switches);
    free(path);
    return !import.reader.failed;
}

const struct importer minecraft_importer = {"Minecraft loot table", KIND_TABLE, recognise,
                                            read_minecraft};
