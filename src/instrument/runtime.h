/* The one class that is added to an instrumented app. Pure. */
#pragma once

#include <glib.h>

/* Its static methods, as smali names them. */
#define SPOOR_RUNTIME "Lspoor/Probe;"
#define SPOOR_RUNTIME_HIT SPOOR_RUNTIME "->hit(I)V"
#define SPOOR_RUNTIME_HANDLER SPOOR_RUNTIME "->handler(Ljava/lang/String;)V"
#define SPOOR_RUNTIME_LAMBDA SPOOR_RUNTIME "->lambda(Ljava/lang/String;)V"
#define SPOOR_RUNTIME_TOUCH SPOOR_RUNTIME "->touch(Landroid/view/MotionEvent;)V"

/* Its smali, for an app with this many probes. Caller frees. */
char *spoor_runtime_smali(guint probe_count);
