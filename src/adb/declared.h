/* What an installed app declares, read from its APKs with aapt2 or aapt. */
#pragma once

#include "adb/transport/client.h"

/* The manifests of the APKs at `paths` on the device, as spoor_manifest_parse() takes them. They are cached
 * under `identity`, which must differ between builds. Blocks. Caller frees. */
char *spoor_read_manifests(const SpoorAdbClient *client, const GPtrArray *paths, const char *identity,
                           GCancellable *cancel, GError **error);

/* aapt2 or else aapt; NULL if neither is installed. Caller frees. */
char *spoor_find_aapt(void);
