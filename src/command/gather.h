/* Replays a crash with the camera running, for its evidence folder. Blocks. */
#pragma once

#include "report/evidence.h"
#include "run/session.h"

/* Whatever the device cannot give is left out. Caller frees. */
SpoorEvidenceMedia *spoor_gather_media(SpoorSession *session, const SpoorPath *path, GError **error);

/* A PNG of the screen with its secrets painted over, or NULL if there is none to be had. Caller unrefs. */
GBytes *spoor_gather_picture(SpoorSession *session);
