libspoor_a_SOURCES += \
	src/path/failure.c src/path/failure.h \
	src/device/qr.c src/device/qr.h \
	src/adb/adb.h \
	src/adb/logcat.c src/adb/logcat.h \
	src/adb/logline.c src/adb/logline.h
EXTRA_DIST += tests/reference/lib.sh
libspoor_a_SOURCES += src/base/process.c src/base/process.h
