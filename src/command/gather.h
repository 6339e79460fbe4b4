/* Replays a finding with the camera running, for its evidence folder. Blocks. */
#pragma once

#include "library/findings.h"
#include "report/evidence.h"
#include "run/session.h"

/* Whatever the device cannot give is left out. A bug is shrunk first. Caller frees. */
SpoorEvidenceMedia *spoor_gather_media(SpoorSession *session, const SpoorFindingRecord *record,
                                       GError **error);
