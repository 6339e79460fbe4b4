/* The `file` step. Private to this folder. */
#pragma once

#include "run/session.h"

/* Whether the host has this file. */
bool spoor_pick_check_file(const char *filename, GError **error);

/* Puts the file on the device and picks it, if a picker shows. Where it is not safe to say which one it is, a
 * person is asked. `sent` is set once the screen has been touched, or all is done. Blocks. */
bool spoor_pick_file(SpoorSession *session, const SpoorEvent *event, const SpoorInput *input, bool *sent,
                     GError **error);
