#include "library/files.h"

#include "base/hash.h"
#include "library/db.h"

void spoor_library_note_file(SpoorLibrary *library, const char *text)
{
    spoor_db_write(library, "INSERT OR IGNORE INTO known_files VALUES (?)",
                   WITH(INT(spoor_hash_text(SPOOR_HASH_SEED, text))), NULL);
}

bool spoor_library_knows_file(SpoorLibrary *library, const char *text)
{
    return spoor_db_look_up(library, "SELECT count(*) FROM known_files WHERE hash = ?",
                            WITH(INT(spoor_hash_text(SPOOR_HASH_SEED, text))));
}
