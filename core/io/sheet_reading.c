#include "core/io/sheet_reading.h"

void sheet_reading_free(struct sheet_reading *reading)
{
    mapping_free(&reading->mapping);
    sheet_free(&reading->sheet);
    strings_free(&reading->tabs.names);
    ARRAY_FREE(reading->weights);
    *reading = (struct sheet_reading){0};
}
