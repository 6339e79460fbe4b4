/* The tester's ways of having another client send a message. */
#pragma once

#include "run/session.h"

typedef struct {
    char *friend_name;        /* "*" serves any friend */
    SpoorHostCommand command; /* where {friend}, {kind} and {content} are filled in; or else: */
    char *path, *serial;      /* a path for a second device, where they are $FRIEND, $KIND and $CONTENT */
} SpoorSender;

void spoor_sender_clear(SpoorSender *sender);

/* An array that owns its SpoorSender items. */
GPtrArray *spoor_senders_new(void);

/* The latest that serves this friend (any friend, if NULL), or NULL. */
const SpoorSender *spoor_senders_find(const GPtrArray *senders, const char *friend_name);

/* Whether its program or path exists. */
bool spoor_sender_check(const SpoorSender *sender, SpoorSession *session, GError **error);

/* Blocks. `arguments` are those of a `message` event. */
bool spoor_sender_send(const SpoorSender *sender, SpoorSession *session, const char *const *arguments,
                       GError **error);
