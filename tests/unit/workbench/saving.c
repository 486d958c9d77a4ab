/* The linker sends this program's calls of write, fsync, close and rename through the wrappers
 * here, which can make any one of them fail or kill the process. */
#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/catalog/import.h"
#include "core/io/file.h"
#include "core/io/places.h"
#include "tests/support/test.h"

#define OLD "[workspace]\nformat = 1\n\n[table]\nname = Old\n"
#define NEW "[workspace]\nformat = 1\n\n[table]\nname = New\nitem = Sword | weight 3\n"

enum { SHORT_WRITE = 16 };

static _Thread_local struct {
    bool armed, fatal;
    int countdown;
    char calls[64]; /* the first letter of each call so far */
} fault;

static bool strikes(char call)
{
    if (!fault.armed)
        return false;
    strncat(fault.calls, &call, 1);
    if (fault.countdown-- != 0)
        return false;
    if (fault.fatal)
        raise(SIGKILL);
    errno = ENOSPC;
    return true;
}

ssize_t __real_write(int, const void *, size_t), __wrap_write(int, const void *, size_t);
int __real_fsync(int), __wrap_fsync(int), __real_close(int), __wrap_close(int);
int __real_rename(const char *, const char *), __wrap_rename(const char *, const char *);

ssize_t __wrap_write(int descriptor, const void *bytes, size_t length)
{
    size_t most = fault.armed ? MIN(length, SHORT_WRITE) : length;
    return strikes('w') ? -1 : __real_write(descriptor, bytes, most);
}

int __wrap_fsync(int descriptor)
{
    return strikes('f') ? -1 : __real_fsync(descriptor);
}

int __wrap_close(int descriptor)
{
    int result = __real_close(descriptor);
    return strikes('c') ? -1 : result;
}

int __wrap_rename(const char *from, const char *to)
{
    return strikes('r') ? -1 : __real_rename(from, to);
}

static bool save_text(const char *path, const char *text, struct error *error)
{
    return file_save(path, &(struct strbuf){(char *)text, strlen(text), 0}, error);
}

static bool save_with_fault(int at, bool fatal, struct error *error)
{
    fault = (__typeof__(fault)){.armed = true, .fatal = fatal, .countdown = at};
    bool ok = save_text("dir/w.ini", NEW, error);
    fault.armed = false;
    return ok;
}

/* Five short writes, the file's fsync and close, the rename, and the folder's fsync and close. */
static const char STEPS[] = "wwwwwfcrfc";

TEST(a_save_syncs_before_it_renames_and_syncs_the_folder_after)
{
    write_file("dir/w.ini", OLD);
    assert_true(save_with_fault(-1, false, NULL));
    assert_string_equal(fault.calls, STEPS);
    assert_string_equal(read_file("dir/w.ini"), NEW);
}

TEST(whichever_step_of_a_save_fails_the_file_is_whole_and_nothing_is_left_over)
{
    for (int at = 0; STEPS[at]; at++) {
        write_file("dir/w.ini", OLD);
        struct error error;
        bool renamed = at > strchr(STEPS, 'r') - STEPS;
        assert_int_equal(save_with_fault(at, false, &error), renamed);
        assert_string_equal(read_file("dir/w.ini"), renamed ? NEW : OLD);
        if (!renamed)
            assert_contains(error.message, "No space left");
        struct strings left = {0};
        place_list("dir", ".odd", &left);
        assert_int_equal(left.count, 0);
    }
}

TEST(killed_at_any_step_of_a_save_the_file_is_the_old_one_or_the_new_one)
{
    for (int at = 0; STEPS[at]; at++) {
        write_file("dir/w.ini", OLD);
        pid_t child = fork();
        if (child == 0)
            _exit(save_with_fault(at, true, NULL));
        int status;
        REQUIRE(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
        assert_string_equal(read_file("dir/w.ini"), at > strchr(STEPS, 'r') - STEPS ? NEW : OLD);
    }
}

TEST(a_save_keeps_links_and_permissions_and_refuses_a_read_only_file)
{
    struct stat status;
    struct error error;
    REQUIRE(chmod(write_file("real/w.ini", OLD), 0640) == 0 &&
            symlink("real/w.ini", "link.ini") == 0);
    assert_ok(save_text("link.ini", NEW, &error), error);
    assert_true(lstat("link.ini", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("real/w.ini", &status) == 0 && (status.st_mode & 0777) == 0640);
    REQUIRE(chmod("real/w.ini", 0440) == 0);
    assert_false(save_text("link.ini", OLD, &error));
    assert_contains(error.message, "read-only");
    assert_string_equal(read_file("real/w.ini"), NEW);
}

TEST(a_file_that_changed_since_it_was_read_is_overwritten_only_on_the_second_try)
{
    struct imported imported;
    struct stamp stamp;
    struct error error;
    assert_ok(import_stamped(write_file("w.ini", NEW), &(struct import_options){0}, &imported,
                             &stamp, &error),
              error);
    write_file("w.ini", OLD);
    assert_int_equal(store_save("w.ini", imported.document, true, &stamp, &error), STORE_CONFLICT);
    assert_string_equal(read_file("w.ini"), OLD);
    assert_int_equal(store_save("w.ini", imported.document, false, &stamp, &error), STORE_SAVED);
    assert_string_equal(read_file("w.ini"), NEW);
    imported_free(&imported);
}
