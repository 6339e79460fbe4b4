# The built-in phone
libspoor_a_SOURCES += \
	src/sim/actions.c src/sim/actions.h \
	src/sim/app.h \
	src/sim/droidbot.c src/sim/droidbot.h \
	src/sim/expression.c src/sim/expression.h \
	src/sim/faults.c src/sim/faults.h \
	src/sim/layout.c src/sim/layout.h \
	src/sim/model.c src/sim/model.h \
	src/sim/model_app.c \
	src/sim/model_xml.c \
	src/sim/phone.c src/sim/phone.h \
	src/sim/process.c src/sim/process.h \
	src/sim/recording.c \
	src/sim/scene.c src/sim/scene.h \
	src/sim/schema.c src/sim/schema.h \
	src/sim/sim.c src/sim/sim.h \
	src/sim/system.c src/sim/system.h
libtestsupport_a_SOURCES += tests/support/sim_driver.c tests/support/sim_driver.h
dist_examples_DATA += examples/messenger.xml
dist_doc_DATA += docs/app-models.md docs/limits.md
script_tests += tests/cli/bootstrap.sh tests/cli/limits.sh
unit_tests += tests/unit/test_messenger tests/unit/test_sim_faults tests/unit/test_sim_model \
	tests/unit/test_sim_recording

# Fuzzing. tests/fuzz/run.sh builds the libFuzzer program, which needs clang.
fuzz_targets = tests/fuzz/targets.c tests/fuzz/targets.h
unit_tests += tests/fuzz/test_mutations
tests_fuzz_test_mutations_SOURCES = tests/fuzz/test_mutations.c $(fuzz_targets)
check_PROGRAMS += tests/bench/scaling
tests_bench_scaling_SOURCES = tests/bench/scaling.c $(fuzz_targets)
EXTRA_PROGRAMS = tests/fuzz/libfuzzer
tests_fuzz_libfuzzer_SOURCES = tests/fuzz/libfuzzer.c $(fuzz_targets)
tests_fuzz_libfuzzer_LDADD = libspoor.a $(CORE_LIBS)
tests_fuzz_libfuzzer_LDFLAGS = -fsanitize=fuzzer
EXTRA_DIST += DEVELOPERS.md bootstrap tests/fuzz/run.sh tests/fuzz/seeds
