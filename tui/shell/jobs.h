/* Work on the library that may take long, done on a thread so that keys answer meanwhile. It needs no device.
 * Jobs run one at a time, in order. What a job has to say becomes a notice, and the view is then read again.
 */
#pragma once

#include "tui/shell/ui.h"

/* May run on another thread, with a handle of its own, so it must not touch the UI. */
typedef bool (*SpoorJobFunc)(SpoorLibrary *library, const char *const *words, GString *out, GError **error);

/* `what` is static, and shows while the job runs. `words` ends with NULL, and is copied. */
void spoor_job_start(SpoorUi *ui, const char *what, SpoorJobFunc func, const char *const *words);

/* For a quick change: makes it at once, or behind the jobs that are under way, since they may hold the
 * library's lock. False if it failed at once. */
bool spoor_job_run(SpoorUi *ui, SpoorJobFunc func, const char *const *words);

/* What is being done, or NULL. */
const char *spoor_jobs_current(SpoorUi *ui);

/* Blocks until all have ended. */
void spoor_jobs_finish(SpoorUi *ui);
