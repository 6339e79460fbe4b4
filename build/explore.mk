libspoor_a_SOURCES += \
	src/screen/offer.c src/screen/offer.h \
	src/screen/state.c src/screen/state.h \
	src/explore/choice.c \
	src/explore/explorer.c src/explore/explorer.h \
	src/explore/graph.c src/explore/graph.h \
	src/explore/guard.c src/explore/guard.h \
	src/explore/guided.c \
	src/explore/hazard.c src/explore/hazard.h \
	src/explore/learn.c \
	src/explore/memory.c \
	src/explore/monkey.c \
	src/explore/patience.c src/explore/patience.h \
	src/explore/reading.c src/explore/reading.h \
	src/explore/recognise.c src/explore/recognise.h \
	src/explore/route.c src/explore/route.h \
	src/explore/sets.c \
	src/explore/strategy.h \
	src/explore/trial.c src/explore/trial.h \
	src/explore/values.c src/explore/values.h \
	src/explore/weights.c src/explore/weights.h \
	src/explore/worth.c src/explore/worth.h

libtestsupport_a_SOURCES += tests/support/tour.c tests/support/tour.h
unit_tests += tests/unit/test_explorer tests/unit/test_guard tests/unit/test_guided tests/unit/test_offer
check_PROGRAMS += tests/bench/choosing
script_tests += tests/cli/exploring.sh
dist_doc_DATA += docs/exploring.md
EXTRA_DIST += tests/bench/coverage.sh tests/bench/messenger.sh tests/reference/exploring.sh
