/* GLib synchronises by raw futexes and atomics, in code that was not built with ThreadSanitizer, which
 * therefore sees a race in every correct use of it. Linked into spoor, these stand before the calls by which
 * spoor hands data from one thread to another, and tell the sanitizer of the order that each call promises.
 */
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

void g_mutex_lock(GMutex *mutex)
{
    REAL(g_mutex_lock)(mutex);
    __tsan_acquire(mutex);
}

void g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
    __tsan_release(mutex);
    REAL(g_cond_wait)(cond, mutex);
    __tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time)
{
    __tsan_release(mutex);
    gboolean signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
    __tsan_acquire(mutex);
    return signalled;
}

void g_async_queue_push(GAsyncQueue *queue, gpointer data)
{
    __tsan_release(data);
    REAL(g_async_queue_push)(queue, data);
}

static gpointer received(gpointer data)
{
    if (data != NULL)
        __tsan_acquire(data);
    return data;
}

gpointer g_async_queue_try_pop(GAsyncQueue *queue)
{
    return received(REAL(g_async_queue_try_pop)(queue));
}

static _Thread_local GDestroyNotify next_clear;

static void clear_last_reference(gpointer block)
{
    next_clear(received(block));
}

void g_atomic_rc_box_release_full(gpointer mem_block, GDestroyNotify clear_func)
{
    __tsan_release(mem_block);
    next_clear = clear_func;
    REAL(g_atomic_rc_box_release_full)(mem_block, clear_last_reference);
}
