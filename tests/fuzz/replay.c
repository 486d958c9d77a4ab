#include <glob.h>

#include "core/io/file.h"
#include "tests/fuzz/targets.h"
#include "tests/support/test.h"

TEST(every_fuzz_target_keeps_its_promises_on_its_corpus)
{
    for (const struct fuzz_target *target = fuzz_targets; target->name; target++) {
        const char *pattern = sandbox_keep(xformat("tests/fuzz/corpus/%s/*", target->name));
        glob_t found;
        if (glob(source_path(pattern), 0, NULL, &found) != 0)
            FAIL_TEST("there is no %s", pattern);
        for (size_t i = 0; i < found.gl_pathc; i++) {
            struct strbuf bytes = {0};
            struct error error;
            if (!file_read(found.gl_pathv[i], &bytes, &error) ||
                !fuzz_run(target, strbuf_text(&bytes), bytes.length, &error))
                FAIL_TEST("%s: %s", found.gl_pathv[i], error.message);
            strbuf_free(&bytes);
        }
        globfree(&found);
    }
}
