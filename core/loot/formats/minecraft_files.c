#include "core/loot/formats/minecraft_files.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/decode.h"
#include "core/io/file.h"
#include "core/io/json.h"
#include "core/loot/formats/json_values.h"

enum { MOST_FOLDERS_UP = 12 };

/* Consumes `path`. */
static char *if_file(char *path)
{
    char *resolved = file_is_ordinary(path) ? path_resolve(path) : NULL;
    free(path);
    return resolved;
}

/* Whether `folder` is at or under data/OTHER/loot_table, where OTHER is not `space`. */
static bool is_of_another_space(const char *folder, const char *space)
{
    const char *other = NULL;
    for (const char *at = folder; (at = strstr(at, "/data/")); at++) {
        const char *name = at + strlen("/data/");
        if (text_starts_with(name + strcspn(name, "/"), "/loot_table"))
            other = name;
    }
    return other && !(text_starts_with(other, space) && other[strlen(space)] == '/');
}

static char *find_in(const char *folder, const char *space, const char *name)
{
    char *found = if_file(xformat("%s/%s/loot_table/%s.json", folder, space, name));
    if (!found)
        found = if_file(xformat("%s/%s/loot_tables/%s.json", folder, space, name));
    if (!found && !is_of_another_space(folder, space))
        found = if_file(xformat("%s/%s.json", folder, name));
    return found;
}

static char *find_around(const char *near, const char *space, const char *name)
{
    char *own = path_resolve(near), *folder = path_folder(own), *found = NULL;
    char *above = xstrdup(folder);
    for (int up = 0; !found && up <= MOST_FOLDERS_UP && strchr(above, '/'); up++) {
        found = find_in(above, space, name);
        *strrchr(above, '/') = '\0';
    }
    /* Files that were copied out of their pack have lost their first folders. */
    bool loose = !is_of_another_space(folder, space);
    for (const char *rest = name; loose && !found && (rest = strchr(rest, '/'));) {
        found = if_file(xformat("%s/%s.json", folder, ++rest));
        if (text_equal(found, own))
            replace_string(&found, NULL);
    }
    free(above);
    free(folder);
    free(own);
    return found;
}

char *minecraft_find_table(const char *near, const char *id)
{
    if (strstr(id, "..") || strlen(id) > 1000)
        return NULL;
    char *copy = xstrdup(id), *colon = strchr(copy, ':');
    if (text_ends_with(copy, ".json"))
        *strrchr(copy, '.') = '\0';
    if (colon)
        *colon = '\0';
    char *found = find_around(near, colon ? copy : "minecraft", colon ? colon + 1 : copy);
    free(copy);
    return found;
}

json_t *minecraft_load_table(const char *path, size_t *bytes, struct error *error)
{
    struct strbuf raw = {0};
    struct decoded decoded = {0};
    json_t *json = NULL;
    if (file_read(path, &raw, error) &&
        decode_text(strbuf_text(&raw), raw.length, NULL, &decoded, error)) {
        *bytes += strlen(decoded.text);
        if (*bytes > LIMIT_FILE_BYTES / 4)
            error_set(error, 0, "the nested tables are past the limit of %d MB in all",
                      LIMIT_FILE_BYTES / 4 >> 20);
        else
            json = import_parse_json(decoded.text, error);
        if (json)
            json_mark_lines(json, decoded.text);
        free(decoded.text);
    }
    strbuf_free(&raw);
    if (!json)
        error_set_file(error, path);
    return json;
}
