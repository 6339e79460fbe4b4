/* The frames of Java and native stacks, and which of them are the app's own. For this folder only. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *text;  /* "com.example.Chat.send(Chat.java:42)", "Pen::draw(int)+28" or "libpen.so+0xb2" */
    int cause;   /* 0 for the outermost exception */
    bool in_app; /* of a native frame: its file came with the app */
} SpoorFrame;

typedef struct {
    GPtrArray *frames;   /* of SpoorFrame */
    GPtrArray *headings; /* "CLASS: MESSAGE", the outermost first; at least one */
} SpoorStack;

void spoor_stack_clear(SpoorStack *stack);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorStack, spoor_stack_clear)

SpoorStack spoor_stack_read_java(const char *text);

/* The first backtrace, or else the frames that Unity writes in Java's form. */
SpoorStack spoor_stack_read_native(const char *text);

/* The JavaScript frames in the message of a React Native error. */
SpoorStack spoor_stack_read_script(const char *text);

/* The app's own Java frames, which are borrowed. Its classes need not be in its package. With `as_released`,
 * they are those that the signatures of library format 1 were made of. */
GPtrArray *spoor_stack_own_frames(const SpoorStack *stack, const char *package, bool as_released);
