/* The policies that a walk can follow. */
#pragma once

#include "replay/walk.h"

/* Waits, scrolls, backs out and takes detours, and is stuck if none of that helps. */
extern const SpoorWalkPolicy spoor_policy_patient;

/* For a guess, which is likely to be wrong: waits little, and passes over what is absent or blocked. */
extern const SpoorWalkPolicy spoor_policy_hasty;

/* For the blind pace: waits only for an expectation, and recovers from nothing. */
extern const SpoorWalkPolicy spoor_policy_blind;

/* Walks a whole path patiently, as spoor_walk_finish_aloud() does. Blocks; the session's thread. */
bool spoor_walk_path(SpoorSession *session, const SpoorPath *path, const SpoorWalkStyle *style,
                     GError **error);
