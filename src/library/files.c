#include "library/files.h"

#include "base/hash.h"
#include "library/db.h"

void spoor_library_note_file(SpoorLibrary *library, const char *text)
{
    spoor_db_run(library, "INSERT OR IGNORE INTO known_files VALUES (?)",
                 WITH(INT(spoor_hash_text(SPOOR_HASH_SEED, text))));
    spoor_db_check(library, NULL);
}

bool spoor_library_knows_file(SpoorLibrary *library, const char *text)
{
    gint64 count = spoor_db_int(library, "SELECT count(*) FROM known_files WHERE hash = ?",
                                WITH(INT(spoor_hash_text(SPOOR_HASH_SEED, text))));
    return spoor_db_check(library, NULL) && count > 0;
}
