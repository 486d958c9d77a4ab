#include "core/io/import_settings.h"

const struct setting encoding_settings[] = {
    {.key = "encoding",
     .label = "Encoding",
     .argument = "NAME",
     .help = "the file's encoding, such as Shift_JIS (default: detected)"},
    {0},
};

const struct setting sheet_settings[] = {
    {.key = "columns",
     .label = "CSV columns",
     .argument = "ROLE=COLUMN,...",
     .help = "which columns of a CSV hold what, such as item=Drop,weight=Odds"},
    {.key = "label",
     .label = "Name items by",
     .argument = "COLUMN",
     .help = "name the items by this column"},
    {0},
};

const struct setting import_settings[] = {
    {.include = encoding_settings},
    {.include = sheet_settings},
    {0},
};

struct import_options import_options_of(const struct row *row, const char *kind)
{
    return (struct import_options){kind, row_field(row, "encoding"), row_field(row, "columns"),
                                   row_field(row, "label")};
}
