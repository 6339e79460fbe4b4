libspoor_a_SOURCES += \
	src/command/curate.c \
	src/command/curate_editor.c \
	src/command/curate_library.c \
	src/command/curate_ops.h \
	src/command/curate_paths.c \
	src/command/curate_steps.c \
	src/library/adopt.c \
	src/library/catalogue.c \
	src/library/coverage.c \
	src/library/coverage.h \
	src/library/crashes.c \
	src/library/crashes.h \
	src/library/db.c \
	src/library/db.h \
	src/library/gains.c \
	src/library/knowledge.c \
	src/library/knowledge.h \
	src/library/library.c \
	src/library/library.h \
	src/library/merge.c \
	src/library/merge.h \
	src/library/occurrences.c \
	src/library/paths.c \
	src/library/paths.h \
	src/library/prune.c \
	src/library/prune.h \
	src/library/recording.c \
	src/library/runs.c \
	src/library/runs.h \
	src/library/schema.c \
	src/library/schema.h \
	src/library/screens.c \
	src/library/stored.c \
	src/library/stored.h \
	src/library/target.c \
	src/library/undo.c \
	src/library/ways.c \
	src/library/ways.h
libtestsupport_a_SOURCES += \
	tests/support/recorder.c \
	tests/support/recorder.h
unit_tests += \
	tests/unit/test_library \
	tests/unit/test_library_faults \
	tests/unit/test_library_formats \
	tests/unit/test_library_upkeep
check_PROGRAMS += tests/bench/library
script_tests += \
	tests/cli/curate.sh \
	tests/cli/library.sh
dist_doc_DATA += docs/library.md
EXTRA_DIST += \
	tests/fixtures/format-1/library.sql \
	tests/fixtures/format-1/recorded.path \
	tests/fixtures/format-1/written.path
