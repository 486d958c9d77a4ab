#include "tests/bench/bench.h"

static struct usage load_rows(int rows)
{
    uint64_t seed = 1;
    struct strbuf text = {0};
    strbuf_add(&text, "item,weight,min stage,max stage,quantity,rarity\n");
    for (int row = 0; row < rows; row++) {
        unsigned first = 1 + test_random(&seed, 50);
        strbuf_addf(&text, "Item %d,%u.5,%u,%u,1-3,common\n", row, test_random(&seed, 1000), first,
                    first + test_random(&seed, 50));
    }
    write_file("big.csv", strbuf_text(&text));
    strbuf_free(&text);
    struct usage usage = bench_program("loot big.csv --stage 50 --csv");
    REQUIRE(usage.status == 0);
    return usage;
}

BENCH(loading_a_large_spreadsheet)
{
    struct usage usual = load_rows(100000), large = load_rows(999000);
    bench_time("Load and solve a CSV of 100,000 rows", usual.seconds, 1);
    bench_memory("Load and solve a CSV of 100,000 rows", usual.megabytes, 150);
    bench_time("The same with ten times the rows", large.seconds, 15 * usual.seconds);
    bench_memory("The same with ten times the rows", large.megabytes, 11 * usual.megabytes);
}
