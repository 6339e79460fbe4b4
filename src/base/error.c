#include "base/error.h"

G_DEFINE_QUARK(spoor_error_domain, spoor_error)

bool(spoor_fail)(GError **error, SpoorErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(SPOOR_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}

bool spoor_error_is(const GError *error, SpoorErrorCode code)
{
    return g_error_matches(error, SPOOR_ERROR, (int)code);
}

bool spoor_error_is_cancelled(const GError *error)
{
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}
