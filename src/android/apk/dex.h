/* Reads a dex file: its classes, their methods, and the instructions that tell where a method leads. Names
 * are borrowed from the file, may be invalid UTF-8, and are "" where the file is damaged. Pure. */
#pragma once

#include "android/apk/slice.h"

typedef struct {
    GBytes *bytes;
    SpoorSlice file;
    SpoorSlice strings, types, prototypes, fields, methods, classes; /* its tables */
} SpoorDex;

/* NULL if it is no dex file, or its tables lie outside it. */
SpoorDex *spoor_dex_new(GBytes *bytes);
void spoor_dex_free(SpoorDex *dex);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorDex, spoor_dex_free)

/* Whether it has no room for `more` methods or types, since each is numbered in 16 bits. */
bool spoor_dex_is_full(const SpoorDex *dex, guint more);

const char *spoor_dex_string(const SpoorDex *dex, guint32 index);
const char *spoor_dex_type(const SpoorDex *dex, guint32 index); /* "Lcom/example/Main;" */

typedef struct {
    const char *owner, *name;
    const char *shorty; /* of a method: a letter for its result and for each parameter */
} SpoorDexMember;

SpoorDexMember spoor_dex_field(const SpoorDex *dex, guint32 index);
SpoorDexMember spoor_dex_method(const SpoorDex *dex, guint32 index);

typedef struct {
    const char *name, *super;
    guint32 data;
} SpoorDexClass;

guint spoor_dex_class_count(const SpoorDex *dex);
SpoorDexClass spoor_dex_class(const SpoorDex *dex, guint index);

typedef struct {
    SpoorDexMember member;
    SpoorSlice code;
} SpoorDexMethod;

/* Of SpoorDexMethod: those that have code. `*bytes_read` grows by the size of the class's list. */
GArray *spoor_dex_class_methods(const SpoorDex *dex, const SpoorDexClass *class, gsize *bytes_read);

typedef enum {
    SPOOR_OP_OTHER,
    SPOOR_OP_COPY,       /* a = b */
    SPOOR_OP_RESULT,     /* a = the last call's result */
    SPOOR_OP_NUMBER,     /* a = value */
    SPOOR_OP_STRING,     /* a = the string `value` */
    SPOOR_OP_CLASS,      /* a = the type `value` */
    SPOOR_OP_NEW,        /* a = a new object of the type `value` */
    SPOOR_OP_GET,        /* a = the field `value` */
    SPOOR_OP_PUT,        /* the field `value` = a */
    SPOOR_OP_CALL,       /* of the method `value`, whose first two arguments are a and b */
    SPOOR_OP_IF_EQUAL,   /* a and b */
    SPOOR_OP_IF_UNEQUAL, /* a and b */
    SPOOR_OP_IF,
    SPOOR_OP_GOTO,
    SPOOR_OP_SWITCH, /* `target` is its table */
    SPOOR_OP_LEAVE,
} SpoorOp;

/* Places in code count units of 16 bits. */
typedef struct {
    SpoorOp op;
    guint32 next, target;
    guint16 a, b;
    guint8 argument_count;
    guint32 value;
} SpoorInstruction;

SpoorInstruction spoor_dex_instruction(SpoorSlice code, guint32 at);

/* Case `index` of the switch at `at`. False past the last. */
bool spoor_dex_case(SpoorSlice code, guint32 at, guint index, guint32 *key, guint32 *target);
