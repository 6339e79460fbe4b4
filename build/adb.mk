libspoor_a_SOURCES += \
	src/base/process.c src/base/process.h \
	src/path/failure.c src/path/failure.h \
	src/device/qr.c src/device/qr.h \
	src/adb/adb.h \
	src/adb/app.c \
	src/adb/app_log.c src/adb/app_log.h \
	src/adb/checkup.c src/adb/checkup.h \
	src/adb/client.c src/adb/client.h \
	src/adb/console.c src/adb/console.h \
	src/adb/declared.c src/adb/declared.h \
	src/adb/display.c \
	src/adb/dumpsys.c src/adb/dumpsys.h \
	src/adb/emulator.c \
	src/adb/evidence.c \
	src/adb/follower.c src/adb/follower.h \
	src/adb/getevent.c src/adb/getevent.h \
	src/adb/http.c src/adb/http.h \
	src/adb/install.c src/adb/install.h \
	src/adb/interventions.c \
	src/adb/jacoco_dump.c \
	src/adb/journal.c src/adb/journal.h \
	src/adb/log_watch.c src/adb/log_watch.h \
	src/adb/logcat.c src/adb/logcat.h \
	src/adb/logline.c src/adb/logline.h \
	src/adb/manifest.c src/adb/manifest.h \
	src/adb/phone.c src/adb/phone.h \
	src/adb/server.c src/adb/server.h \
	src/adb/server_driver.c \
	src/adb/shell.c src/adb/shell.h \
	src/adb/stock_driver.c \
	src/adb/tools.c src/adb/tools.h \
	src/adb/touches.c \
	src/adb/wire.c src/adb/wire.h

cli_sources += src/cli/doctor.c

libtestsupport_a_SOURCES += \
	tests/fake-adb/fake_adb.c tests/fake-adb/fake_adb.h \
	tests/fake-adb/rig.c tests/fake-adb/rig.h
check_PROGRAMS += tests/fake-adb/fake-adb tests/reference/read_android
tests_fake_adb_fake_adb_SOURCES = tests/fake-adb/main.c
unit_tests += \
	tests/unit/test_adb_drivers \
	tests/unit/test_adb_interventions \
	tests/unit/test_android_output \
	tests/unit/test_failure \
	tests/unit/test_logcat \
	tests/unit/test_qr
EXTRA_DIST += \
	tests/fake-adb/lib.sh tests/fake-adb/phone.bash \
	tests/reference/lib.sh \
	tests/reference/android_levels.sh \
	tests/reference/android_output.sh \
	tests/reference/emulator.sh \
	tests/reference/install_server.sh \
	tests/reference/stand_in.sh \
	tests/bench/android_levels.sh \
	tests/bench/device_speed.sh
script_tests += \
	tests/cli/device_choice.sh \
	tests/cli/device_failures.sh \
	tests/cli/device_link.sh \
	tests/cli/device_restore.sh \
	tests/cli/device_typing.sh \
	tests/cli/device_ui.sh \
	tests/cli/doctor.sh
dist_doc_DATA += docs/devices.md
