/* A folder with what failed replays said and showed. */
#pragma once

#include "replay/replay.h"

typedef struct SpoorReplayEvidence SpoorReplayEvidence;

SpoorReplayEvidence *spoor_replay_evidence_new(void);
void spoor_replay_evidence_free(SpoorReplayEvidence *evidence);

/* Adds a replay that has just ended. Returns the lines by which a JUnit case attaches its pictures, as GitLab
 * and Jenkins read them. Caller frees. */
char *spoor_replay_evidence_add(SpoorReplayEvidence *evidence, const SpoorReplay *replay, const char *folder);

/* Replaces any earlier evidence there. Blocks. */
bool spoor_replay_evidence_write(SpoorReplayEvidence *evidence, const char *folder, GError **error);
