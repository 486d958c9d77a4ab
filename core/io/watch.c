#include "core/io/watch.h"

#include <stdalign.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "core/io/file.h"

/* The folder is watched, not the file: editors and git replace a file by another. */
static void add_path(struct watch *watch, const char *path)
{
    char *folder = path_folder(path);
    inotify_add_watch(watch->descriptor, folder,
                      IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_CREATE | IN_DELETE);
    strings_add(&watch->names, path_base(path));
    free(folder);
}

void watch_file(struct watch *watch, const char *path)
{
    if (!watch->active && path) {
        watch->descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
        watch->active = watch->descriptor >= 0;
    }
    strings_free(&watch->names);
    if (!watch->active || !path)
        return;
    char *target = path_resolve(path);
    add_path(watch, path);
    add_path(watch, target);
    free(target);
}

bool watch_heard(struct watch *watch)
{
    alignas(struct inotify_event) char events[4096];
    bool heard = false;
    for (ssize_t got;
         watch->active && (got = read(watch->descriptor, events, sizeof events)) > 0;) {
        for (const char *at = events; at < events + got;) {
            const struct inotify_event *event = (const void *)at;
            heard |= event->mask & IN_Q_OVERFLOW ||
                     (event->len && strings_find(&watch->names, event->name) >= 0);
            at += sizeof *event + event->len;
        }
    }
    return heard;
}
