#include "ui/term/pasted.h"

#include "core/base/text.h"

enum { MORE_THAN_ARE_TYPED = 20 };

struct lines {
    int all;    /* that are not empty */
    int worded; /* of several words or cells */
    int listed; /* "4 Comfey" or "Axe,3" */
};

bool pasted_may_hold(int byte)
{
    return byte == '\r' || byte == '\n' || byte == '\t' || (byte >= ' ' && byte != '\177');
}

static bool starts_with_count(const char *line)
{
    const char *after = line + strspn(line, "0123456789");
    return after > line && (*after == ' ' || text_starts_with(after, "x "));
}

/* As ":save-as", "/iron sword", "aIron sword" and "a3 Comfey" do. */
static bool starts_with_key(const char *line)
{
    bool is_letter = (line[0] | 0x20) >= 'a' && (line[0] | 0x20) <= 'z';
    if (!is_letter)
        return line[0] == ':' || line[0] == '/';
    return (line[1] >= 'A' && line[1] <= 'Z') || (line[1] >= '0' && line[1] <= '9');
}

static struct lines count_lines(char *text)
{
    struct lines lines = {0};
    for (char *line; (line = strsep(&text, "\r\n"));) {
        line = text_trim(line);
        lines.all += *line != '\0';
        if (starts_with_key(line))
            continue;
        lines.worded += strpbrk(line, " \t,;|") != NULL;
        lines.listed += starts_with_count(line) || strchr(line, ',');
    }
    return lines;
}

bool pasted_unmarked(const char *bytes, size_t length)
{
    size_t plain = 0;
    while (plain < length && pasted_may_hold((unsigned char)bytes[plain]))
        plain++;

    char *text = xstrndup(bytes, plain);
    bool is_json = text_starts_with(text, "{\"") || text_starts_with(text, "[{\"");
    struct lines lines = count_lines(text);
    free(text);

    bool is_list = lines.listed >= 2 && 2 * lines.listed > lines.all;
    bool is_prose = lines.worded >= 3 && 2 * lines.worded > lines.all;
    return is_json || is_list || is_prose || lines.all >= MORE_THAN_ARE_TYPED;
}
