/* One command on several devices, as a process for each. Main thread only; blocks. */
#pragma once

#include "cli/cli.h"

/* The hidden option that makes a process one part. Its value is N:STEM: the process takes the device at that
 * position, and leaves its results in the files STEM.json and STEM.xml. */
#define SPOOR_PART_OPTION "part"

/* Refuses a device that is named twice, and input that only one process could read. */
bool spoor_split_check(const SpoorCli *cli, GError **error);

/* Gets what the part at `position` has left: its JSON and the name of its JUnit report, or NULL for both if
 * it did not come to its end. */
typedef void (*SpoorPartFunc)(int position, json_t *json, const char *junit, void *data);

/* Runs this command again for each of the first `count` devices, all at once, and passes a signal on to them.
 * Sets the exit code to that of a part where the app failed, or else to the first that is not 0. */
bool spoor_split_run(SpoorCli *cli, int count, SpoorPartFunc collect, void *data, GError **error);
