# report
libspoor_a_SOURCES += \
	src/base/output.c \
	src/base/output.h \
	src/exchange/expand.c \
	src/exchange/expand.h \
	src/exchange/jacoco.c \
	src/exchange/jacoco.h \
	src/report/evidence.c \
	src/report/evidence.h \
	src/report/junit.c \
	src/report/junit.h \
	src/report/prose.c \
	src/report/prose.h \
	src/report/ticket.c \
	src/report/ticket.h
