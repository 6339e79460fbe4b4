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
TESTS = $(unit_tests) $(script_tests) tests/device/link.sh
EXTRA_DIST = DEVELOPERS.md bootstrap Formula/spoor.rb $(script_tests) $(device_tests) $(test_files)

# The scripts on the fake adb server run in real time, so `make check` takes only one of them.
.PHONY: check-all
check-all:
	$(MAKE) $(AM_MAKEFLAGS) check TESTS='$(device_tests) $(unit_tests) $(script_tests)'

# What test programs link with.
LDADD = libtestsupport.a libspoor.a $(CORE_LIBS) $(CMOCKA_LIBS)

TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export SPOOR_SOURCE='$(abs_srcdir)' SPOOR_BUILD='$(abs_builddir)' \
	SPOOR_EXAMPLES='$(abs_srcdir)/examples' G_SLICE=always-malloc;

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

libspoor_a_SOURCES = \
	src/adb/act.c src/adb/act.h \
	src/adb/adb.h \
	src/adb/app.c src/adb/app.h \
	src/adb/checkup.c src/adb/checkup.h \
	src/adb/conditions.c \
	src/adb/display.c src/adb/display.h \
	src/adb/driver.h \
	src/adb/drivers.c src/adb/drivers.h \
	src/adb/emulator.c src/adb/emulator.h \
	src/adb/evidence.c src/adb/evidence.h \
	src/adb/focus.c src/adb/focus.h \
	src/adb/handset.c src/adb/handset.h \
	src/adb/install.c src/adb/install.h \
	src/adb/intents.c \
	src/adb/jacoco_dump.c src/adb/jacoco_dump.h \
	src/adb/journal.c src/adb/journal.h \
	src/adb/log_watch.c src/adb/log_watch.h \
	src/adb/package.c src/adb/package.h \
	src/adb/phone.c src/adb/phone.h \
	src/adb/self_test.c src/adb/self_test.h \
	src/adb/server.c src/adb/server.h \
	src/adb/server_driver.c \
	src/adb/server_install.c src/adb/server_install.h \
	src/adb/stock_driver.c \
	src/adb/touches.c src/adb/touches.h \
	src/adb/transport/attached.c src/adb/transport/attached.h \
	src/adb/transport/client.c src/adb/transport/client.h \
	src/adb/transport/console.c src/adb/transport/console.h \
	src/adb/transport/follower.c src/adb/transport/follower.h \
	src/adb/transport/http.c src/adb/transport/http.h \
	src/adb/transport/shell.c src/adb/transport/shell.h \
	src/adb/transport/sync.c src/adb/transport/sync.h \
	src/adb/transport/wire.c src/adb/transport/wire.h \
	src/adb/ways.c src/adb/ways.h \
	src/android/apk/apk.c src/android/apk/apk.h \
	src/android/apk/archive.c src/android/apk/archive.h \
	src/android/apk/binary_xml.c src/android/apk/binary_xml.h \
	src/android/apk/chunk.c src/android/apk/chunk.h \
	src/android/apk/contents.c src/android/apk/contents.h \
	src/android/apk/dex.c src/android/apk/dex.h \
	src/android/apk/edges.c src/android/apk/edges.h \
	src/android/apk/leads.c src/android/apk/leads.h \
	src/android/apk/manifest.c src/android/apk/manifest.h \
	src/android/apk/probes.c src/android/apk/probes.h \
	src/android/apk/resources.c src/android/apk/resources.h \
	src/android/apk/slice.h \
	src/android/app_log.c src/android/app_log.h \
	src/android/crash_report.c src/android/crash_report.h \
	src/android/crash_text.c src/android/crash_text.h \
	src/android/dumpsys.c src/android/dumpsys.h \
	src/android/getevent.c src/android/getevent.h \
	src/android/jacoco.c src/android/jacoco.h \
	src/android/logcat.c src/android/logcat.h \
	src/android/logline.c src/android/logline.h \
	src/android/prefix.c src/android/prefix.h \
	src/android/stack.c src/android/stack.h \
	src/android/touch.h \
	src/android/windows.c src/android/windows.h \
	src/base/blank.c src/base/blank.h \
	src/base/duration.c src/base/duration.h \
	src/base/error.c src/base/error.h \
	src/base/file.c src/base/file.h \
	src/base/hash.c src/base/hash.h \
	src/base/limits.h \
	src/base/output.c src/base/output.h \
	src/base/process.c src/base/process.h \
	src/base/text.c src/base/text.h \
	src/check/access.c \
	src/check/check.c src/check/check.h \
	src/check/crashes.c \
	src/check/freeze.c \
	src/check/inspection.c src/check/inspection.h \
	src/check/never.c \
	src/check/state.c \
	src/check/text.c \
	src/check/watch.c src/check/watch.h \
	src/command/call.c src/command/call.h \
	src/command/channel.c src/command/channel.h \
	src/command/command.c src/command/command.h \
	src/command/control.c src/command/control.h \
	src/command/control_notes.c \
	src/command/control_orders.c \
	src/command/control_paths.c \
	src/command/control_settings.c \
	src/command/control_steering.c \
	src/command/coverage.c src/command/coverage.h \
	src/command/door.c src/command/door.h \
	src/command/gather.c src/command/gather.h \
	src/command/interpreter.c src/command/interpreter.h \
	src/command/interpreter_modes.c \
	src/command/interpreter_private.h \
	src/command/interpreter_snapshot.c \
	src/command/jobs.h \
	src/command/language.c src/command/language.h \
	src/command/mailbox.c src/command/mailbox.h \
	src/command/option.c src/command/option.h \
	src/command/query.c src/command/query.h \
	src/command/script.c src/command/script.h \
	src/command/snapshot.h \
	src/command/view.c src/command/view.h \
	src/command/worker.c src/command/worker.h \
	src/curate/beginnings.c src/curate/beginnings.h \
	src/curate/commands.c src/curate/commands.h \
	src/curate/curate.c src/curate/curate.h \
	src/curate/duplicates.c \
	src/curate/editor.c \
	src/curate/extract.c \
	src/curate/hops.c src/curate/hops.h \
	src/curate/insert.c \
	src/curate/orders.c \
	src/curate/pages.c \
	src/curate/paths.c \
	src/curate/prune.c \
	src/curate/steps.c \
	src/curate/suite.c \
	src/curate/ways.c src/curate/ways.h \
	src/device/device.c src/device/device.h \
	src/device/device_ops.h \
	src/device/qr.c src/device/qr.h \
	src/device/qr_scan.c \
	src/drive/advice.c src/drive/advice.h \
	src/drive/advisor.c src/drive/advisor.h \
	src/drive/autopilot.c src/drive/autopilot.h \
	src/drive/hands.c src/drive/hands.h \
	src/drive/login.c src/drive/login.h \
	src/drive/rules.c src/drive/rules.h \
	src/drive/senders.c src/drive/senders.h \
	src/drive/touches.c src/drive/touches.h \
	src/exchange/droidbot_run.c src/exchange/droidbot_run.h \
	src/exchange/export.c src/exchange/export.h \
	src/exchange/folder.c src/exchange/folder.h \
	src/exchange/import.c src/exchange/import.h \
	src/exchange/item_paths.c \
	src/exchange/items.c src/exchange/items.h \
	src/exchange/json.c src/exchange/json.h \
	src/exchange/maestro.c \
	src/exchange/monkey.h \
	src/exchange/monkey_log.c \
	src/exchange/monkey_script.c \
	src/exchange/monkey_trail.c src/exchange/monkey_trail.h \
	src/exchange/sh.c \
	src/exchange/sh_functions.c \
	src/exchange/sync.c src/exchange/sync.h \
	src/exchange/translation.c src/exchange/translation.h \
	src/explore/explorer.c src/explore/explorer.h \
	src/explore/forms.c src/explore/forms.h \
	src/explore/guided.c \
	src/explore/learner.c src/explore/learner.h \
	src/explore/model.c src/explore/model.h \
	src/explore/monkey.c \
	src/explore/reading.c src/explore/reading.h \
	src/explore/recent.c src/explore/recent.h \
	src/explore/reflex.c src/explore/reflex.h \
	src/explore/route.c src/explore/route.h \
	src/explore/sets.c \
	src/explore/signposts.c src/explore/signposts.h \
	src/explore/strategies.c src/explore/strategies.h \
	src/explore/strategy.h \
	src/explore/turn.c src/explore/turn.h \
	src/explore/values.c src/explore/values.h \
	src/explore/views.c src/explore/views.h \
	src/explore/weights.c src/explore/weights.h \
	src/explore/worth.c src/explore/worth.h \
	src/graph/back_stack.c src/graph/back_stack.h \
	src/graph/graph.c src/graph/graph.h \
	src/graph/look.c src/graph/look.h \
	src/graph/naming.c src/graph/naming.h \
	src/graph/page.c src/graph/page.h \
	src/graph/search.c src/graph/search.h \
	src/instrument/handlers.c src/instrument/handlers.h \
	src/instrument/instrument.c src/instrument/instrument.h \
	src/instrument/private_server.c src/instrument/private_server.h \
	src/instrument/prober.c src/instrument/prober.h \
	src/instrument/rewrite.c src/instrument/rewrite.h \
	src/instrument/runtime.c src/instrument/runtime.h \
	src/instrument/tools.c src/instrument/tools.h \
	src/library/adopt.c \
	src/library/builds.c src/library/builds.h \
	src/library/catalogue.c \
	src/library/coverage.c src/library/coverage.h \
	src/library/db.c src/library/db.h \
	src/library/edges.c src/library/edges.h \
	src/library/files.c src/library/files.h \
	src/library/findings.c src/library/findings.h \
	src/library/format_1.c \
	src/library/gate.c \
	src/library/library.c src/library/library.h \
	src/library/marks.c \
	src/library/merge.c src/library/merge.h \
	src/library/notes.c src/library/notes.h \
	src/library/occurrences.c \
	src/library/orders.c src/library/orders.h \
	src/library/page_book.c \
	src/library/page_widgets.c \
	src/library/pages.c src/library/pages.h \
	src/library/paths.c src/library/paths.h \
	src/library/pictures.c src/library/pictures.h \
	src/library/prune.c \
	src/library/recording.c \
	src/library/replays.c src/library/replays.h \
	src/library/runs.c src/library/runs.h \
	src/library/salvage.c \
	src/library/schema.c src/library/schema.h \
	src/library/screens.c \
	src/library/shared.c src/library/shared.h \
	src/library/stored.c src/library/stored.h \
	src/library/target.c src/library/target.h \
	src/library/undo.c \
	src/path/assertions.c src/path/assertions.h \
	src/path/event.c src/path/event.h \
	src/path/event_text.c src/path/event_text.h \
	src/path/finding.c src/path/finding.h \
	src/path/hints_text.c \
	src/path/keys.c src/path/keys.h \
	src/path/order.c src/path/order.h \
	src/path/path.c src/path/path.h \
	src/path/path_text.c \
	src/path/step.c src/path/step.h \
	src/path/verb.c src/path/verb.h \
	src/path/words.c src/path/words.h \
	src/policy/guard.c src/policy/guard.h \
	src/policy/hazard.c src/policy/hazard.h \
	src/policy/host_command.c src/policy/host_command.h \
	src/policy/scope.c src/policy/scope.h \
	src/policy/secrets.c src/policy/secrets.h \
	src/replay/atlas.c src/replay/atlas.h \
	src/replay/explain.c src/replay/explain.h \
	src/replay/recovery.c src/replay/recovery.h \
	src/replay/replay.c src/replay/replay.h \
	src/replay/shorten.c src/replay/shorten.h \
	src/replay/shrink.c src/replay/shrink.h \
	src/replay/verdict.c src/replay/verdict.h \
	src/replay/walk.c src/replay/walk.h \
	src/replay/walk_language.c \
	src/replay/walk_misrecorded.c \
	src/replay/walk_plan.c \
	src/replay/walk_private.h \
	src/replay/walk_scroll.c \
	src/replay/walk_send.c \
	src/replay/walk_state.c \
	src/replay/walk_wait.c \
	src/report/change.c \
	src/report/chart.c src/report/chart.h \
	src/report/compare.c src/report/compare.h \
	src/report/compare_pages.c \
	src/report/compare_parts.h \
	src/report/compare_text.c \
	src/report/diff.c src/report/diff.h \
	src/report/evidence.c src/report/evidence.h \
	src/report/gains.c src/report/gains.h \
	src/report/html.c src/report/html.h \
	src/report/jacococli.c src/report/jacococli.h \
	src/report/junit.c src/report/junit.h \
	src/report/lines.c src/report/lines.h \
	src/report/map.c src/report/map.h \
	src/report/map_svg.c \
	src/report/page.c src/report/page.h \
	src/report/page_coverage.c \
	src/report/page_findings.c \
	src/report/page_runs.c \
	src/report/prose.c src/report/prose.h \
	src/report/replay_evidence.c src/report/replay_evidence.h \
	src/report/report.c src/report/report.h \
	src/report/style.c \
	src/report/survey.c src/report/survey.h \
	src/report/survey_lines.c \
	src/report/ticket.c src/report/ticket.h \
	src/run/agent.c src/run/agent.h \
	src/run/aim.c src/run/aim.h \
	src/run/camera.c src/run/camera.h \
	src/run/front_end.h \
	src/run/handler_log.c src/run/handler_log.h \
	src/run/hook.c src/run/hook.h \
	src/run/inject.c src/run/inject.h \
	src/run/observer.c src/run/observer.h \
	src/run/options.h \
	src/run/pick.c src/run/pick.h \
	src/run/pipeline.c src/run/pipeline.h \
	src/run/probe_log.c src/run/probe_log.h \
	src/run/recorder.c src/run/recorder.h \
	src/run/session.c src/run/session.h \
	src/run/session_life.c \
	src/run/session_private.h \
	src/run/tally.c src/run/tally.h \
	src/run/values.c src/run/values.h \
	src/screen/activity.c src/screen/activity.h \
	src/screen/app_strings.c src/screen/app_strings.h \
	src/screen/builder.h \
	src/screen/dump.c \
	src/screen/dump_repair.c \
	src/screen/field.c src/screen/field.h \
	src/screen/forms.c src/screen/forms.h \
	src/screen/identity.c src/screen/identity.h \
	src/screen/label.c src/screen/label.h \
	src/screen/locate.c src/screen/locate.h \
	src/screen/meaning.c src/screen/meaning.h \
	src/screen/offer.c src/screen/offer.h \
	src/screen/outline.c src/screen/outline.h \
	src/screen/permission.c src/screen/permission.h \
	src/screen/picker.c src/screen/picker.h \
	src/screen/picture.c src/screen/picture.h \
	src/screen/screen.c src/screen/screen.h \
	src/screen/selector.c src/screen/selector.h \
	src/screen/title.c src/screen/title.h \
	src/screen/translation.c src/screen/translation.h \
	src/screen/widget.c src/screen/widget.h \
	src/screen/words/arabic.c \
	src/screen/words/chinese.c \
	src/screen/words/english.c \
	src/screen/words/french.c \
	src/screen/words/german.c \
	src/screen/words/hindi.c \
	src/screen/words/indonesian.c \
	src/screen/words/italian.c \
	src/screen/words/japanese.c \
	src/screen/words/korean.c \
	src/screen/words/language.h \
	src/screen/words/portuguese.c \
	src/screen/words/russian.c \
	src/screen/words/spanish.c \
	src/screen/words/thai.c \
	src/screen/words/turkish.c \
	src/screen/words/vietnamese.c \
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

cli_sources = \
	src/cli/apk.c \
	src/cli/apk_operands.c src/cli/apk_operands.h \
	src/cli/arguments.c \
	src/cli/ci.c \
	src/cli/cli.c src/cli/cli.h \
	src/cli/compare.c src/cli/compare.h \
	src/cli/dialogue.c src/cli/dialogue.h \
	src/cli/doctor.c \
	src/cli/explore.c \
	src/cli/export.c \
	src/cli/findings.c \
	src/cli/headless.c src/cli/headless.h \
	src/cli/help.c \
	src/cli/import.c \
	src/cli/inspect.c \
	src/cli/instrument.c \
	src/cli/link.c src/cli/link.h \
	src/cli/listing.c src/cli/listing.h \
	src/cli/main.c \
	src/cli/mcp.c \
	src/cli/merge.c \
	src/cli/monkey.c \
	src/cli/pages.c \
	src/cli/path.c \
	src/cli/paths.c \
	src/cli/replay.c \
	src/cli/report.c \
	src/cli/run.c \
	src/cli/runs.c \
	src/cli/shrink.c \
	src/cli/split.c src/cli/split.h \
	src/cli/suite.c src/cli/suite.h \
	src/cli/sync.c \
	src/cli/tools.c src/cli/tools.h \
	src/cli/ui.c

tui_sources = \
	tui/bars.c tui/bars.h \
	tui/common_keys.c tui/common_keys.h \
	tui/dialogs/ask.c tui/dialogs/ask.h \
	tui/dialogs/command_prompt.c tui/dialogs/command_prompt.h \
	tui/dialogs/comparison.c tui/dialogs/comparison.h \
	tui/dialogs/connect.c tui/dialogs/connect.h \
	tui/dialogs/form.c tui/dialogs/form.h \
	tui/dialogs/interventions.c tui/dialogs/interventions.h \
	tui/dialogs/menu.c tui/dialogs/menu.h \
	tui/dialogs/page_edits.c tui/dialogs/page_edits.h \
	tui/dialogs/pager.c tui/dialogs/pager.h \
	tui/dialogs/path_picker.c tui/dialogs/path_picker.h \
	tui/dialogs/prompt.c tui/dialogs/prompt.h \
	tui/dialogs/search.c tui/dialogs/search.h \
	tui/help.c tui/help.h \
	tui/panes/attributes.c tui/panes/attributes.h \
	tui/panes/marks.c tui/panes/marks.h \
	tui/panes/path_list.c tui/panes/path_list.h \
	tui/panes/sets.c tui/panes/sets.h \
	tui/panes/shown.c tui/panes/shown.h \
	tui/panes/steps.c tui/panes/steps.h \
	tui/panes/timeline.c tui/panes/timeline.h \
	tui/panes/track.c tui/panes/track.h \
	tui/panes/tree.c tui/panes/tree.h \
	tui/panes/wireframe.c tui/panes/wireframe.h \
	tui/shell/dialog.c tui/shell/dialog.h \
	tui/shell/jobs.c tui/shell/jobs.h \
	tui/shell/keymap.c tui/shell/keymap.h \
	tui/shell/live.c tui/shell/live.h \
	tui/shell/notices.c tui/shell/notices.h \
	tui/shell/pane.c tui/shell/pane.h \
	tui/shell/run.c tui/shell/run.h \
	tui/shell/ui.c tui/shell/ui.h \
	tui/shell/view.c tui/shell/view.h \
	tui/term/area.c tui/term/area.h \
	tui/term/chart.c tui/term/chart.h \
	tui/term/editor.c tui/term/editor.h \
	tui/term/input.c tui/term/input.h \
	tui/term/line.c tui/term/line.h \
	tui/term/picture.c tui/term/picture.h \
	tui/term/terminal.c tui/term/terminal.h \
	tui/term/theme.c tui/term/theme.h \
	tui/tui.c tui/tui.h \
	tui/views/coverage.c \
	tui/views/explore.c \
	tui/views/findings.c \
	tui/views/paths.c \
	tui/views/takeover.c tui/views/takeover.h \
	tui/views/target.c tui/views/target.h

libtestsupport_a_SOURCES = \
	tests/fake-adb/fake_adb.c tests/fake-adb/fake_adb.h \
	tests/fake-adb/rig.c tests/fake-adb/rig.h \
	tests/support/apk_sample.c tests/support/apk_sample.h \
	tests/support/check.h \
	tests/support/recorder.c tests/support/recorder.h \
	tests/support/screens.c tests/support/screens.h \
	tests/support/sim_driver.c tests/support/sim_driver.h \
	tests/support/small_app.c tests/support/small_app.h \
	tests/support/tour.c tests/support/tour.h

unit_tests = \
	tests/fuzz/test_mutations \
	tests/unit/test_adb_app \
	tests/unit/test_adb_drivers \
	tests/unit/test_adb_interventions \
	tests/unit/test_aim \
	tests/unit/test_android_output \
	tests/unit/test_check \
	tests/unit/test_crash_text \
	tests/unit/test_dump \
	tests/unit/test_explorer \
	tests/unit/test_export \
	tests/unit/test_failure \
	tests/unit/test_graph \
	tests/unit/test_guard \
	tests/unit/test_guided \
	tests/unit/test_hands \
	tests/unit/test_junit \
	tests/unit/test_language \
	tests/unit/test_library \
	tests/unit/test_library_faults \
	tests/unit/test_library_formats \
	tests/unit/test_library_upkeep \
	tests/unit/test_line_coverage \
	tests/unit/test_logcat \
	tests/unit/test_meaning \
	tests/unit/test_messenger \
	tests/unit/test_monkey_import \
	tests/unit/test_offer \
	tests/unit/test_order \
	tests/unit/test_pages \
	tests/unit/test_picker \
	tests/unit/test_picture \
	tests/unit/test_prober \
	tests/unit/test_qr \
	tests/unit/test_replay \
	tests/unit/test_report_page \
	tests/unit/test_rules \
	tests/unit/test_screen_checks \
	tests/unit/test_selector \
	tests/unit/test_session \
	tests/unit/test_shrink \
	tests/unit/test_sim_faults \
	tests/unit/test_sim_model \
	tests/unit/test_sim_recording \
	tests/unit/test_takeover \
	tests/unit/test_text \
	tests/unit/test_ui_lines \
	tests/unit/test_walk

script_tests = \
	tests/cli/advisor.sh \
	tests/cli/advisor_example.sh \
	tests/cli/apk.sh \
	tests/cli/assertions.sh \
	tests/cli/bootstrap.sh \
	tests/cli/caution.sh \
	tests/cli/checks.sh \
	tests/cli/compare.sh \
	tests/cli/completion.sh \
	tests/cli/curate.sh \
	tests/cli/exit_codes.sh \
	tests/cli/explore.sh \
	tests/cli/exploring.sh \
	tests/cli/export.sh \
	tests/cli/file.sh \
	tests/cli/folders.sh \
	tests/cli/guard.sh \
	tests/cli/handler_log.sh \
	tests/cli/helpers.sh \
	tests/cli/import.sh \
	tests/cli/inspect.sh \
	tests/cli/interventions.sh \
	tests/cli/library.sh \
	tests/cli/library_trouble.sh \
	tests/cli/limits.sh \
	tests/cli/mcp.sh \
	tests/cli/monkey.sh \
	tests/cli/nightly.sh \
	tests/cli/notes.sh \
	tests/cli/options.sh \
	tests/cli/overwriting.sh \
	tests/cli/pages.sh \
	tests/cli/replay.sh \
	tests/cli/report.sh \
	tests/cli/rules.sh \
	tests/cli/secrets.sh \
	tests/cli/settling.sh \
	tests/cli/shrink.sh \
	tests/cli/stream.sh \
	tests/cli/suite.sh \
	tests/cli/sync.sh \
	tests/cli/two_apps.sh \
	tests/cli/typing.sh \
	tests/ui/agent.sh \
	tests/ui/assertions.sh \
	tests/ui/curation.sh \
	tests/ui/inspect.sh \
	tests/ui/interventions.sh \
	tests/ui/jobs.sh \
	tests/ui/keys.sh \
	tests/ui/newcomer.sh \
	tests/ui/prompt.sh \
	tests/ui/replay.sh \
	tests/ui/rule.sh \
	tests/ui/search.sh \
	tests/ui/sender.sh \
	tests/ui/terminal.sh \
	tests/ui/views.sh

device_tests = \
	tests/device/choice.sh \
	tests/device/doctor.sh \
	tests/device/failures.sh \
	tests/device/file.sh \
	tests/device/link.sh \
	tests/device/pictures.sh \
	tests/device/restore.sh \
	tests/device/self_test.sh \
	tests/device/typing.sh \
	tests/device/ui.sh \
	tests/device/ui_phone.sh \
	tests/device/ui_qr.sh

dist_examples_DATA = \
	examples/CoverageReceiver.java \
	examples/login.path \
	examples/messenger.xml \
	examples/rc

dist_examples_SCRIPTS = \
	examples/advisor.sh \
	examples/nightly.sh \
	examples/send-message.sh

dist_doc_DATA = \
	CHANGELOG.md \
	README.md \
	docs/agents.md \
	docs/apk.md \
	docs/app-models.md \
	docs/architecture.md \
	docs/benchmarks.md \
	docs/ci.md \
	docs/commands.md \
	docs/devices.md \
	docs/exchange.md \
	docs/exploring.md \
	docs/findings.md \
	docs/first-hour.md \
	docs/interventions.md \
	docs/library.md \
	docs/pages.md \
	docs/replay.md \
	docs/reports.md \
	docs/ui.md

check_PROGRAMS += \
	tests/bench/causes \
	tests/bench/choosing \
	tests/bench/judging \
	tests/bench/library \
	tests/bench/pages \
	tests/bench/scaling \
	tests/fake-adb/fake-adb \
	tests/reference/read_android

test_files = \
	tests/bench/android_levels.sh \
	tests/bench/apk.sh \
	tests/bench/apps/cms.serve \
	tests/bench/apps/lib.sh \
	tests/bench/apps/survey.serve \
	tests/bench/apps/wiki.serve \
	tests/bench/coverage.sh \
	tests/bench/device_speed.sh \
	tests/bench/events.jq \
	tests/bench/extract.sh \
	tests/bench/judging.sh \
	tests/bench/judging.verdicts \
	tests/bench/messenger.sh \
	tests/bench/pages.sh \
	tests/bench/paths.sh \
	tests/bench/replay.sh \
	tests/bench/replay_built_in.sh \
	tests/bench/ui.sh \
	tests/fake-adb/lib.sh \
	tests/fake-adb/phone.bash \
	tests/fixtures/format-1/app.orders \
	tests/fixtures/format-1/gathered.sql \
	tests/fixtures/format-1/imported.path \
	tests/fixtures/format-1/library.sql \
	tests/fixtures/format-1/recorded.path \
	tests/fixtures/format-1/watched.path \
	tests/fixtures/format-1/written.path \
	tests/fixtures/notes/AndroidManifest.xml \
	tests/fixtures/notes/jvm/Play.java \
	tests/fixtures/notes/jvm/stubs.txt \
	tests/fixtures/notes/res/layout/main.xml \
	tests/fixtures/notes/res/menu/options.xml \
	tests/fixtures/notes/res/values-fi/values.xml \
	tests/fixtures/notes/res/values/values.xml \
	tests/fixtures/notes/smali/Main.smali \
	tests/fixtures/notes/smali/a.smali \
	tests/fuzz/run.sh \
	tests/reference/android_levels.sh \
	tests/reference/android_output.sh \
	tests/reference/cases.sh \
	tests/reference/emulator.sh \
	tests/reference/exploring.sh \
	tests/reference/export.sh \
	tests/reference/hierarchy.sh \
	tests/reference/import.sh \
	tests/reference/install_server.sh \
	tests/reference/instrument.sh \
	tests/reference/jacoco.sh \
	tests/reference/jacococli.sh \
	tests/reference/killed.sh \
	tests/reference/lib.sh \
	tests/reference/look.sh \
	tests/reference/mcp.sh \
	tests/reference/mcp_client.mjs \
	tests/reference/quirks.sh \
	tests/reference/stand_in.sh \
	tests/reference/ui.sh \
	tests/support/lib.sh \
	tests/support/messenger.sh \
	tests/support/notes.sh \
	tests/support/tmux.sh \
	tests/fuzz/seeds

# tests/fuzz/run.sh builds the libFuzzer program, which needs clang.
fuzz_targets = tests/fuzz/targets.c tests/fuzz/targets.h
EXTRA_PROGRAMS = tests/fuzz/libfuzzer
tests_fake_adb_fake_adb_SOURCES = tests/fake-adb/main.c
tests_fuzz_test_mutations_SOURCES = tests/fuzz/test_mutations.c $(fuzz_targets)
tests_bench_scaling_SOURCES = tests/bench/scaling.c $(fuzz_targets)
tests_fuzz_libfuzzer_SOURCES = tests/fuzz/libfuzzer.c $(fuzz_targets)
tests_fuzz_libfuzzer_LDADD = libtestsupport.a libspoor.a $(CORE_LIBS)
tests_fuzz_libfuzzer_LDFLAGS = -fsanitize=fuzzer
tests_unit_test_ui_lines_SOURCES = tests/unit/test_ui_lines.c tui/term/input.c tui/term/line.c tui/term/theme.c
tests_unit_test_ui_lines_LDADD = $(LDADD) $(TUI_LIBS)

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = completions/spoor
