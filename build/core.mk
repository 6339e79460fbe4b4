libspoor_a_SOURCES += \
	src/base/error.c \
	src/base/error.h \
	src/base/examples.c \
	src/base/examples.h \
	src/base/hash.c \
	src/base/hash.h \
	src/base/limits.h \
	src/base/text.c \
	src/base/text.h \
	src/command/curate.h \
	src/command/language.h \
	src/command/worker.h \
	src/device/device.c \
	src/device/device.h \
	src/device/device_ops.h \
	src/path/event.c \
	src/path/event.h \
	src/path/event_text.c \
	src/path/event_text.h \
	src/path/hints_text.c \
	src/path/keys.c \
	src/path/keys.h \
	src/path/path.c \
	src/path/path.h \
	src/path/path_text.c \
	src/path/step.c \
	src/path/step.h \
	src/path/verb.c \
	src/path/verb.h \
	src/path/words.c \
	src/path/words.h \
	src/run/connect.h \
	src/run/options.h \
	src/run/question.h \
	src/run/snapshot.h \
	src/screen/activity.c \
	src/screen/activity.h \
	src/screen/builder.h \
	src/screen/compare.c \
	src/screen/compare.h \
	src/screen/dump.c \
	src/screen/dump_repair.c \
	src/screen/dump_repair.h \
	src/screen/locate.c \
	src/screen/locate.h \
	src/screen/screen.c \
	src/screen/screen.h \
	src/screen/selector.c \
	src/screen/selector.h \
	src/screen/state.h \
	src/screen/widget.c \
	src/screen/widget.h
cli_sources += \
	src/cli/cli.h
libtestsupport_a_SOURCES += \
	tests/support/check.h \
	tests/support/screens.c \
	tests/support/screens.h
EXTRA_DIST += tests/support/lib.sh
