/* An agent or an advisor is no tester. This is the one place that says what it may do. An app's screen can
 * talk a program into anything, so the limits hold for all that happens while it acts: its lines, the paths
 * that it replays, and the explorer that it starts. Only the tester's rules stay free. The session's thread.
 */
#pragma once

#include "run/pipeline.h"

/* Borrows all. */
typedef struct {
    const char *name;   /* stands beside its steps */
    const char *folder; /* the only one on the host whose files it may name; NULL for none */
    GString *heard;     /* gets what the session says meanwhile, a line each; nullable */
    void (*step)(const SpoorStep *step, void *data); /* sees each step meanwhile; nullable */
    void *data;
} SpoorAgent;

/* From now on `agent` acts, or the tester if it is NULL. Returns the one before, for the caller to put back.
 */
const SpoorAgent *spoor_session_set_agent(SpoorSession *session, const SpoorAgent *agent);
const SpoorAgent *spoor_session_agent(const SpoorSession *session);

/* Whether it may use this control at all. */
bool spoor_agent_has_control(const char *name);

/* Whether whoever acts may see the screen (nullable): other apps hold the tester's private data. */
bool spoor_agent_may_see(const SpoorSession *session, const SpoorScreen *screen);

/* Each of these passes while the tester acts, and refuses with SPOOR_ERROR_BLOCKED. */

/* `word` (nullable) is the control's first. */
bool spoor_agent_check_control(const SpoorSession *session, const char *name, const char *word,
                               GError **error);

/* The same, of the session's screen. */
bool spoor_agent_check_screen(const SpoorSession *session, GError **error);

/* For reading or writing. It need not exist. */
bool spoor_agent_check_file(const SpoorSession *session, const char *filename, GError **error);

/* Whether the step is under these limits, and so under the guard too. */
bool spoor_agent_answers_for(const SpoorSession *session, const SpoorRequest *request);

/* What the guard does not judge. `widget` (nullable) is the step's target. It may ask the tester. */
bool spoor_agent_check_step(SpoorSession *session, const SpoorRequest *request, const SpoorWidget *widget,
                            GError **error);
