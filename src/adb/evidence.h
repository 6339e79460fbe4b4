/* Screenshots, screen recordings and files from the device. Calls block, and have the contracts of device.h.
 */
#pragma once

#include "adb/handset.h"
#include "device/device.h"

GBytes *spoor_evidence_screenshot(const SpoorHandset *handset, GCancellable *cancel, GError **error);

/* `package` is the app whose private files may be read. */
GBytes *spoor_evidence_read_file(const SpoorHandset *handset, const char *package, const char *path,
                                 gsize offset, SpoorFileFacts *facts, GCancellable *cancel, GError **error);

/* A screen recording under way. */
typedef struct SpoorVideo SpoorVideo;

SpoorVideo *spoor_video_start(const SpoorHandset *handset, GCancellable *cancel, GError **error);
GBytes *spoor_video_finish(SpoorVideo *video, GCancellable *cancel, GError **error);
void spoor_video_free(SpoorVideo *video);
