/* What a field's id, hint or label says that it takes, in English and Chinese. Pure. */
#pragma once

#include <stdbool.h>

bool spoor_text_names_password(const char *text);

/* A code that is sent or generated for one login. */
bool spoor_text_names_one_time_code(const char *text);
