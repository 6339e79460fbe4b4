/* The session's fields. Unless it says otherwise, only session.c and session_life.c write one; the parts have
 * files of their own. */
#pragma once

#include "run/agent.h"
#include "run/camera.h"
#include "run/handler_log.h"
#include "run/observer.h"
#include "run/probe_log.h"
#include "run/recorder.h"

struct SpoorSession {
    SpoorOptions options;
    SpoorFrontEnd front_end;
    SpoorSessionHooks hooks;
    GCancellable *cancel;
    const SpoorAgent *agent; /* agent.c writes this one */
    bool guard_chosen;
    gint64 wait_limit_ms;
    char *untested;       /* why; nullable */
    GHashTable *values;   /* values.c keeps it */
    GHashTable *programs; /* hook.c keeps it; nullable */
    GHashTable *repairs;
    GHashTable *consents; /* the questions that the tester has said yes to */

    SpoorLibrary *library;
    SpoorDevice *device;
    const SpoorApp *app;
    SpoorApp renamed_app; /* what `app` points to with --build; it borrows all */
    SpoorSecrets *secrets;
    SpoorGuard *guard;
    SpoorWatch *watch;
    SpoorExplorer *explorer;

    bool keyboard_invited; /* the pipeline's: a field was touched since the keyboard was last hidden */
    SpoorObserver observer;
    SpoorRecorder recorder;
    SpoorCamera camera;
    SpoorHandlerLog handler_log;
    SpoorProbeLog probe_log;
    SpoorLanguageMatch language;
};
