#include "core/base/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static bool find_functions(const struct library *library, void *handle)
{
    for (const struct library_function *function = library->functions; function->name; function++) {
        void *address = dlsym(handle, function->name);
        if (!address)
            return false;
        memcpy((char *)library->pointers + function->offset, &address, sizeof address);
    }
    return true;
}

bool library_load(struct library *library, struct error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);

    if (!library->loaded) {
        void *handle = dlopen(library->soname, RTLD_LAZY | RTLD_LOCAL);
        library->loaded = handle && find_functions(library, handle);
        if (!library->loaded)
            error_set(error, 0, "this needs the library %s, which cannot be loaded: %s",
                      library->soname, dlerror());
    }

    bool loaded = library->loaded;
    pthread_mutex_unlock(&lock);
    return loaded;
}
