/* An adb server with one phone, on a free loopback port. It speaks the protocol; phone.bash is the phone.
 *
 * Its state is files in a folder, through which a test sets it up, watches it and breaks it:
 *   port, console-port   written at the start; an existing `port` is used again
 *   devices              as `adb devices -l` lists them; one ready phone, FAKE1, if absent
 *   api                  the API level; 34 if absent
 *   offline              while it exists the cable is out
 *   hang                 while it exists no request is answered
 *   requests             every request so far, one a line
 *   root/                the phone's files
 * phone.bash describes the rest. */
#pragma once

#include <glib.h>

typedef struct FakeAdb FakeAdb;

/* Serves on threads of its own. */
FakeAdb *fake_adb_start(const char *folder);

guint16 fake_adb_port(const FakeAdb *fake);

/* Ends every stream and command, and frees it. */
void fake_adb_stop(FakeAdb *fake);
