/* Input past these limits is refused. Each is well above real use. */
#pragma once

enum {
    SPOOR_MAX_DUMP_BYTES = 32 << 20,
    SPOOR_MAX_DUMP_DEPTH = 1000,
    SPOOR_MAX_DUMP_NODES = 50000,
    SPOOR_MAX_LINE_BYTES = 64 << 10,
    SPOOR_MAX_SCRIPT_BYTES = 128 << 20, /* a path file, script or rc file */
    SPOOR_MAX_REQUEST_BYTES = 1 << 20,  /* one message of an agent */
    SPOOR_MAX_PATH_STEPS = 200000,
    SPOOR_MAX_INCLUDE_DEPTH = 16,
    SPOOR_MAX_PUSHED_BYTES = 256 << 20, /* the file of a `file` step */
    SPOOR_MAX_MODEL_BYTES = 16 << 20,
    SPOOR_MAX_APK_ENTRY_BYTES = 128 << 20, /* one dex file or resource table, unpacked */
    SPOOR_MAX_APK_CONTENT_BYTES = 1 << 30, /* all of those */
    SPOOR_MAX_IMPORT_BYTES = 256 << 20,    /* one imported file */
};
