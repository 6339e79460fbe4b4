tui_sources += \
	tui/actions.c tui/actions.h \
	tui/area.c tui/area.h \
	tui/ask.c tui/ask.h \
	tui/bars.c tui/bars.h \
	tui/chart.c tui/chart.h \
	tui/command_line.c tui/command_line.h \
	tui/completion.c tui/completion.h \
	tui/coverage_view.c tui/coverage_view.h \
	tui/crashes_view.c tui/crashes_view.h \
	tui/curation.c tui/curation.h \
	tui/dialog.c tui/dialog.h \
	tui/editor.c tui/editor.h \
	tui/explore_view.c tui/explore_view.h \
	tui/form.c tui/form.h \
	tui/header.c tui/header.h \
	tui/help.c tui/help.h \
	tui/input.c tui/input.h \
	tui/interventions.c tui/interventions.h \
	tui/keymap.c tui/keymap.h \
	tui/line.c tui/line.h \
	tui/live.c tui/live.h \
	tui/menu.c tui/menu.h \
	tui/notices.c tui/notices.h \
	tui/pager.c tui/pager.h \
	tui/pane.c tui/pane.h \
	tui/paths_view.c tui/paths_view.h \
	tui/pickers.c tui/pickers.h \
	tui/prompt.c tui/prompt.h \
	tui/sets.c tui/sets.h \
	tui/shown.c tui/shown.h \
	tui/steps.c tui/steps.h \
	tui/takeover.c tui/takeover.h \
	tui/terminal.c tui/terminal.h \
	tui/theme.c tui/theme.h \
	tui/timeline.c tui/timeline.h \
	tui/track.c tui/track.h \
	tui/tree.c tui/tree.h \
	tui/tui.c tui/tui.h \
	tui/ui.c tui/ui.h \
	tui/wireframe.c tui/wireframe.h
script_tests += \
	tests/ui/curation.sh \
	tests/ui/inspect.sh \
	tests/ui/interventions.sh \
	tests/ui/keys.sh \
	tests/ui/newcomer.sh \
	tests/ui/phone.sh \
	tests/ui/prompt.sh \
	tests/ui/qr.sh \
	tests/ui/replay.sh \
	tests/ui/rule.sh \
	tests/ui/terminal.sh \
	tests/ui/views.sh
EXTRA_DIST += tests/support/tmux.sh tests/reference/ui.sh tests/bench/ui.sh
dist_doc_DATA += docs/ui.md
unit_tests += tests/unit/test_ui_lines
tests_unit_test_ui_lines_SOURCES = tests/unit/test_ui_lines.c tui/input.c tui/line.c tui/theme.c
tests_unit_test_ui_lines_LDADD = $(LDADD) $(TUI_LIBS)
