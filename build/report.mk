# report
libspoor_a_SOURCES += \
	src/base/output.c \
	src/base/output.h \
	src/library/expand.c \
	src/library/expand.h \
	src/exchange/bundle.c \
	src/exchange/bundle.h \
	src/report/diff.c \
	src/report/diff.h \
	src/exchange/droidbot_event.c \
	src/exchange/droidbot_event.h \
	src/exchange/droidbot_run.c \
	src/exchange/droidbot_run.h \
	src/exchange/export.c \
	src/exchange/export.h \
	src/exchange/folder.c \
	src/exchange/folder.h \
	src/exchange/import.c \
	src/exchange/import.h \
	src/report/jacoco.c \
	src/report/jacoco.h \
	src/report/jacococli.c \
	src/report/jacococli.h \
	src/exchange/key_event.c \
	src/exchange/key_event.h \
	src/report/lines.c \
	src/report/lines.h \
	src/exchange/maestro.c \
	src/exchange/maestro_text.c \
	src/exchange/maestro_text.h \
	src/exchange/monkey.h \
	src/exchange/monkey_log.c \
	src/exchange/monkey_script.c \
	src/exchange/monkey_trail.c \
	src/exchange/monkey_trail.h \
	src/exchange/orders.c \
	src/exchange/orders.h \
	src/exchange/sh.c \
	src/exchange/sh_functions.c \
	src/exchange/sh_functions.h \
	src/exchange/translation.c \
	src/exchange/translation.h \
	src/report/chart.c \
	src/report/chart.h \
	src/report/evidence.c \
	src/report/evidence.h \
	src/report/html.c \
	src/report/html.h \
	src/report/junit.c \
	src/report/junit.h \
	src/report/map.c \
	src/report/map.h \
	src/report/map_svg.c \
	src/report/page.c \
	src/report/page.h \
	src/report/page_coverage.c \
	src/report/page_crashes.c \
	src/report/page_runs.c \
	src/report/prose.c \
	src/report/prose.h \
	src/report/report.c \
	src/report/report.h \
	src/report/style.c \
	src/report/survey.c \
	src/report/survey.h \
	src/report/survey_lines.c \
	src/report/tables.c \
	src/report/tables.h \
	src/report/ticket.c \
	src/report/ticket.h
cli_sources += \
	src/cli/export.c \
	src/cli/import.c \
	src/cli/report.c \
	src/cli/warnings.c \
	src/cli/warnings.h
unit_tests += tests/unit/test_junit tests/unit/test_monkey_import tests/unit/test_export tests/unit/test_report_page tests/unit/test_line_coverage
script_tests += \
	tests/cli/import.sh \
	tests/cli/export.sh \
	tests/cli/report.sh \
	tests/cli/nightly.sh \
	tests/cli/completion.sh
EXTRA_DIST += \
	tests/reference/import.sh \
	tests/reference/export.sh \
	tests/reference/jacoco.sh
dist_doc_DATA += \
	docs/exchange.md \
	docs/reports.md \
	docs/ci.md
dist_examples_SCRIPTS += \
	examples/nightly.sh

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = completions/spoor
