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
	src/command/control_orders.c \
	src/command/control_paths.c \
	src/command/control_settings.c \
	src/command/control_steering.c \
	src/command/controls.c \
	src/command/controls.h \
	src/command/coverage.c \
	src/command/coverage.h \
	src/command/curate.h \
	src/command/gather.c \
	src/command/gather.h \
	src/command/interpreter.c \
	src/command/interpreter.h \
	src/command/interpreter_snapshot.c \
	src/command/language.c \
	src/command/language.h \
	src/command/mailbox.c \
	src/command/mailbox.h \
	src/command/script.c \
	src/command/script.h \
	src/command/worker.c \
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
	src/replay/explain.c \
	src/replay/explain.h \
	src/replay/guesses.c \
	src/replay/guesses.h \
	src/replay/replay.c \
	src/replay/replay.h \
	src/replay/shrink.c \
	src/replay/shrink.h \
	src/replay/trial.c \
	src/replay/trial.h \
	src/replay/verdict.c \
	src/replay/verdict.h \
	src/run/aim.c \
	src/run/aim.h \
	src/run/atlas.c \
	src/run/atlas.h \
	src/run/autopilot.c \
	src/run/autopilot.h \
	src/run/connect.c \
	src/run/connect.h \
	src/run/forms.c \
	src/run/forms.h \
	src/run/front_end.h \
	src/run/handler_log.c \
	src/run/handler_log.h \
	src/run/hands.c \
	src/run/hands.h \
	src/run/host_command.c \
	src/run/host_command.h \
	src/run/inject.c \
	src/run/inject.h \
	src/run/intervene.c \
	src/run/intervene.h \
	src/run/login.c \
	src/run/login.h \
	src/run/observe.c \
	src/run/observe.h \
	src/run/options.h \
	src/run/pipeline.c \
	src/run/pipeline.h \
	src/run/question.h \
	src/run/record.c \
	src/run/record.h \
	src/run/rules.c \
	src/run/rules.h \
	src/run/secrets.c \
	src/run/secrets.h \
	src/run/senders.c \
	src/run/senders.h \
	src/run/session.c \
	src/run/session.h \
	src/run/snapshot.c \
	src/run/snapshot.h \
	src/run/touches.c \
	src/run/touches.h \
	src/run/walk.c \
	src/run/walk.h \
	src/run/walk_plan.c \
	src/run/walk_private.h \
	src/run/walk_recover.c \
	src/run/walk_send.c \
	src/run/walk_wait.c \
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
	src/screen/widget.c \
	src/screen/widget.h
cli_sources += \
	src/cli/arguments.c \
	src/cli/arguments.h \
	src/cli/cli.c \
	src/cli/cli.h \
	src/cli/crashes.c \
	src/cli/dialogue.c \
	src/cli/dialogue.h \
	src/cli/explore.c \
	src/cli/headless.c \
	src/cli/headless.h \
	src/cli/help.c \
	src/cli/inspect.c \
	src/cli/interrupt.c \
	src/cli/interrupt.h \
	src/cli/listing.c \
	src/cli/listing.h \
	src/cli/main.c \
	src/cli/merge.c \
	src/cli/monkey.c \
	src/cli/path.c \
	src/cli/paths.c \
	src/cli/replay.c \
	src/cli/replay_json.c \
	src/cli/replay_json.h \
	src/cli/run.c \
	src/cli/runs.c \
	src/cli/shrink.c \
	src/cli/subcommands.h \
	src/cli/ui.c
libtestsupport_a_SOURCES += \
	tests/support/check.h \
	tests/support/screens.c \
	tests/support/screens.h
EXTRA_DIST += tests/support/lib.sh tests/support/messenger.sh tests/bench/replay.sh tests/reference/hierarchy.sh
check_PROGRAMS += tests/bench/causes
unit_tests += tests/unit/test_dump tests/unit/test_language tests/unit/test_selector tests/unit/test_takeover \
	tests/unit/test_text
script_tests += tests/cli/explore.sh tests/cli/inspect.sh tests/cli/interventions.sh tests/cli/monkey.sh \
	tests/cli/replay.sh tests/cli/rules.sh tests/cli/secrets.sh tests/cli/shrink.sh
dist_examples_DATA += examples/login.path examples/rc
dist_examples_SCRIPTS += examples/send-message.sh
dist_doc_DATA += README.md docs/architecture.md docs/commands.md docs/first-hour.md docs/interventions.md docs/replay.md
script_tests += tests/cli/settling.sh
script_tests += tests/cli/caution.sh
unit_tests += tests/unit/test_hands
dist_doc_DATA += docs/benchmarks.md
