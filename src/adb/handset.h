/* The link to one phone or emulator, and the facts about it. Every part of this folder reads the struct, and
 * only handset.c writes it. Calls block. */
#pragma once

#include "adb/journal.h"
#include "adb/transport/shell.h"

typedef struct {
    SpoorAdbClient *client;
    SpoorJournal *journal; /* NULL until spoor_handset_lock() */
    char *model, *release;
    char *identity; /* alike under every adb serial; NULL if the device has none of its own */
    int api;
    int user;          /* who was using the phone when it was opened; 0 is its owner */
    char for_user[24]; /* " --user N", or "" for the owner, since old versions lack the option */
    bool physical;
} SpoorHandset;

/* Connects to `serial` or, if that is NULL, to the only device, and waits until it has booted. */
SpoorHandset *spoor_handset_open(const char *serial, GCancellable *cancel, GError **error);

bool spoor_handset_await_boot(const SpoorHandset *handset, GCancellable *cancel, GError **error);

/* Opens the journal, which keeps a second spoor off the device. */
bool spoor_handset_lock(SpoorHandset *handset, GCancellable *cancel, GError **error);

void spoor_handset_free(SpoorHandset *handset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorHandset, spoor_handset_free)
