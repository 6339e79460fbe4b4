/* Runs a session on a thread of its own, for a front end that must never wait. Every call here returns at
 * once, except spoor_worker_stop(), and belongs to the thread that runs the default main context. The
 * callbacks run there too; their arguments last for the call, so take a reference to keep one.
 *
 * While it is idle, the worker keeps the snapshot current and reads the tester's touches. */
#pragma once

#include "command/snapshot.h"
#include "run/front_end.h"
#include "run/options.h"

typedef struct {
    /* The session changed. Snapshots that the front end had no time for are dropped. */
    void (*snapshot)(SpoorSnapshot *snapshot, void *data);
    /* Every finished step, in order, with its screens. */
    void (*step)(SpoorStep *step, void *data);
    /* New lines of the app's log, with secrets blanked: an array of strings. */
    void (*log)(const GPtrArray *lines, void *data);
    /* A command's output, which may have several lines. `ring` asks for the tester's attention. */
    void (*say)(const char *text, bool ring, void *data);
    /* The worker waits until spoor_worker_answer(). */
    void (*ask)(const SpoorQuestion *question, void *data);
    /* What the worker is waiting for, or NULL once it is idle. */
    void (*busy)(const char *what, void *data);
    /* A line failed, or with `fatal` the session could not start or go on. */
    void (*failed)(const GError *error, bool fatal, void *data);
} SpoorWorkerCallbacks;

typedef struct SpoorWorker SpoorWorker;

/* Connects, runs the rc file, launches the app and pauses. Borrows `options`, whose package must be set. */
SpoorWorker *spoor_worker_start(const SpoorOptions *options, const SpoorWorkerCallbacks *callbacks,
                                void *data);

/* Queues a line of the command language. A line that arrives while the explorer runs is done between its
 * steps, and an event pauses it. */
void spoor_worker_submit(SpoorWorker *worker, const char *line);

/* Whether snapshots are to come with a screenshot, which costs a round trip for each new screen. */
void spoor_worker_want_pictures(SpoorWorker *worker, bool wanted);

/* Whether a line is still waiting for its turn. */
bool spoor_worker_has_lines(SpoorWorker *worker);

/* Drops the queue, cancels the wait that is under way, and pauses. */
void spoor_worker_interrupt(SpoorWorker *worker);

/* NULL declines. Any other text is yes, done, or the value that was asked for. */
void spoor_worker_answer(SpoorWorker *worker, const char *answer);

/* Drops the queue, ends the run, restores the device and joins the thread. Returns whether the app failed
 * during the session.
 */
bool spoor_worker_stop(SpoorWorker *worker);
