/* From the cells of a loot spreadsheet to the text of a workspace's fields. */
#pragma once

#include "core/loot/formats/csv_columns.h"

struct cell_reader {
    const struct sheet *sheet;
    const struct layout *layout;
    enum decimal_mark marks[ROLES];
    bool in_percent; /* the heading says that the weights are percentages */
    mpq_t value;     /* of the last weight that was read */
};

void cell_reader_init(struct cell_reader *reader, const struct sheet *sheet,
                      const struct layout *layout);
void cell_reader_clear(struct cell_reader *reader);

const char *cell_of(const struct cell_reader *reader, size_t row, enum role role);

/* Each adds the field's text, as typed unless that would read differently outside this sheet. They
 * add nothing when the cells are empty, and fail with the row's line. */
bool cell_weight(struct cell_reader *reader, size_t row, struct strbuf *out, struct error *error);
bool cell_stages(const struct cell_reader *reader, size_t row, struct strbuf *out,
                 struct error *error);
bool cell_quantity(const struct cell_reader *reader, size_t row, struct strbuf *out,
                   struct error *error);
