AM_CPPFLAGS = -include config.h -I$(srcdir)/src -I$(srcdir) -DG_LOG_DOMAIN='"spoor"' \
	-DSPOOR_EXAMPLES_DIR='"$(examplesdir)"' $(CORE_CFLAGS) $(TUI_CFLAGS) $(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 $(WARN_CFLAGS)
ARFLAGS = cr

examplesdir = $(pkgdatadir)/examples

bin_PROGRAMS = spoor
spoor_SOURCES = $(cli_sources) $(tui_sources)
spoor_LDADD = libspoor.a $(CORE_LIBS) $(TUI_LIBS)

noinst_LIBRARIES = libspoor.a
check_LIBRARIES = libtestsupport.a
check_PROGRAMS = $(unit_tests)
TESTS = $(unit_tests) $(script_tests)
EXTRA_DIST = $(script_tests)

# What test programs link with.
LDADD = libtestsupport.a libspoor.a $(CORE_LIBS) $(CMOCKA_LIBS)

TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export SPOOR_SOURCE='$(abs_srcdir)' SPOOR_BUILD='$(abs_builddir)' \
	SPOOR_EXAMPLES='$(abs_srcdir)/examples' G_SLICE=always-malloc;

libspoor_a_SOURCES =
libtestsupport_a_SOURCES =
cli_sources =
tui_sources =
unit_tests =
script_tests =
dist_examples_DATA =
dist_examples_SCRIPTS =
dist_doc_DATA =

# The manual's lists come from the program's own tables: a line @EVENTS@ becomes `spoor help --roff events`.
man_MANS = man/spoor.1 man/spoor-path.5
EXTRA_DIST += man/spoor.1.in man/spoor-path.5.in
CLEANFILES = $(man_MANS)
$(man_MANS): spoor$(EXEEXT) man/spoor.1.in man/spoor-path.5.in
	$(AM_V_GEN)$(MKDIR_P) man && while IFS= read -r line; do \
		case $$line in \
		@*@) ./spoor help --roff "$$(echo "$$line" | tr -d @)" || exit 1 ;; \
		*) printf '%s\n' "$$line" ;; \
		esac; \
	done <$(srcdir)/$@.in >$@.new && mv $@.new $@

include build/core.mk
include build/adb.mk
include build/sim.mk
include build/explore.mk
include build/library.mk
include build/report.mk
include build/tui.mk
