AC_INIT([spoor], [0.1.0])
AC_CONFIG_SRCDIR([src/base/error.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AM_PROG_AR
AC_PROG_RANLIB
AC_SEARCH_LIBS([sqrt], [m])
AC_DEFINE([NCURSES_WIDECHAR], [1], [Declare the wide-character calls of curses, whatever its flags say.])

# Homebrew keeps these out of sight, since macOS has older ones of its own.
PKG_PROG_PKG_CONFIG
AS_IF([brew_prefix=`brew --prefix 2>/dev/null`], [
    for keg in curl ncurses readline sqlite; do
        PKG_CONFIG_PATH="${PKG_CONFIG_PATH:+$PKG_CONFIG_PATH:}$brew_prefix/opt/$keg/lib/pkgconfig"
    done
    export PKG_CONFIG_PATH])

PKG_CHECK_MODULES([CORE], [glib-2.0 >= 2.72 gio-2.0 gio-unix-2.0 libxml-2.0 sqlite3 >= 3.35 libcurl >= 7.80
                           jansson libqrencode libpng libzip])
PKG_CHECK_MODULES([TUI], [ncursesw readline chafa >= 1.8])
plain_cppflags=$CPPFLAGS
CPPFLAGS="$CPPFLAGS $TUI_CFLAGS"
AC_CHECK_DECLS([BUTTON5_PRESSED, addnwstr], [],
               [AC_MSG_ERROR([this curses is too old; install ncurses 6, on macOS with 'brew install ncurses'])],
               [#include <curses.h>])
CPPFLAGS=$plain_cppflags
PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [AC_MSG_WARN([cmocka is missing, so 'make check' will not build])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARN_CFLAGS="-Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings"
WARN_CFLAGS="$WARN_CFLAGS -Wundef -Wvla -Wpointer-arith -Wno-missing-field-initializers"
# clang calls a variable unused if it is there only to be cleaned up.
AC_CHECK_DECL([__clang__], [WARN_CFLAGS="$WARN_CFLAGS -Wno-unused-variable"])
AS_IF([test "x$enable_werror" = xyes], [WARN_CFLAGS="$WARN_CFLAGS -Werror"])
AC_SUBST([WARN_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
