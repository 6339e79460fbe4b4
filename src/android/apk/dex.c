#include "android/apk/dex.h"

#include <string.h>

enum {
    CLASS_BYTES = 32,
    LONGEST_NAME = 1024,
    PACKED_SWITCH = 0x0100,
    SPARSE_SWITCH = 0x0200,
    ARRAY_DATA = 0x0300,
};

/* The header has a count and an offset at `at`. */
static bool find_table(SpoorDex *dex, guint at, guint64 row_bytes, SpoorSlice *table)
{
    guint64 size = row_bytes * spoor_slice_u32(dex->file, at);
    *table = spoor_slice_part(dex->file, spoor_slice_u32(dex->file, at + 4), size);
    return table->size == size;
}

SpoorDex *spoor_dex_new(GBytes *bytes)
{
    g_autoptr(SpoorDex) dex = g_new0(SpoorDex, 1);
    dex->bytes = g_bytes_ref(bytes);
    dex->file = spoor_slice_of(bytes);
    bool is_whole = dex->file.size >= 112 && memcmp(dex->file.data, "dex\n", 4) == 0 &&
                    find_table(dex, 56, 4, &dex->strings) && find_table(dex, 64, 4, &dex->types) &&
                    find_table(dex, 72, 12, &dex->prototypes) && find_table(dex, 80, 8, &dex->fields) &&
                    find_table(dex, 88, 8, &dex->methods) && find_table(dex, 96, CLASS_BYTES, &dex->classes);
    return is_whole ? g_steal_pointer(&dex) : NULL;
}

void spoor_dex_free(SpoorDex *dex)
{
    g_bytes_unref(dex->bytes);
    g_free(dex);
}

bool spoor_dex_is_full(const SpoorDex *dex, guint more)
{
    return MAX(dex->methods.size / 8, dex->types.size / 4) + more > G_MAXUINT16;
}

static guint32 take_number(SpoorSlice *rest)
{
    guint32 number = 0;
    guint length = 0;
    for (guint8 byte = 0x80; byte & 0x80 && length < 5; length++) {
        byte = spoor_slice_u8(*rest, length);
        number |= (guint32)(byte & 0x7f) << 7 * length;
    }
    *rest = spoor_slice_from(*rest, length);
    return number;
}

const char *spoor_dex_string(const SpoorDex *dex, guint32 index)
{
    if (index >= dex->strings.size / 4)
        return "";
    SpoorSlice text = spoor_slice_from(dex->file, spoor_slice_u32(dex->strings, 4ULL * index));
    take_number(&text);
    bool ends = text.size > 0 && memchr(text.data, 0, MIN(text.size, LONGEST_NAME)) != NULL;
    return ends ? (const char *)text.data : "";
}

const char *spoor_dex_type(const SpoorDex *dex, guint32 index)
{
    return index < dex->types.size / 4 ? spoor_dex_string(dex, spoor_slice_u32(dex->types, 4ULL * index))
                                       : "";
}

static SpoorDexMember member_of(const SpoorDex *dex, SpoorSlice table, guint32 index)
{
    return (SpoorDexMember){.owner = spoor_dex_type(dex, spoor_slice_u16(table, 8ULL * index)),
                            .name = spoor_dex_string(dex, spoor_slice_u32(table, 8ULL * index + 4))};
}

SpoorDexMember spoor_dex_field(const SpoorDex *dex, guint32 index)
{
    return member_of(dex, dex->fields, index);
}

SpoorDexMember spoor_dex_method(const SpoorDex *dex, guint32 index)
{
    SpoorDexMember method = member_of(dex, dex->methods, index);
    guint64 prototype = spoor_slice_u16(dex->methods, 8ULL * index + 2);
    method.shorty = spoor_dex_string(dex, spoor_slice_u32(dex->prototypes, 12 * prototype));
    return method;
}

guint spoor_dex_class_count(const SpoorDex *dex)
{
    return dex->classes.size / CLASS_BYTES;
}

SpoorDexClass spoor_dex_class(const SpoorDex *dex, guint index)
{
    SpoorSlice row = spoor_slice_part(dex->classes, (guint64)CLASS_BYTES * index, CLASS_BYTES);
    return (SpoorDexClass){.name = spoor_dex_type(dex, spoor_slice_u32(row, 0)),
                           .super = spoor_dex_type(dex, spoor_slice_u32(row, 8)),
                           .data = spoor_slice_u32(row, 24)};
}

/* Each method is numbered by its distance from the one before. */
static void take_methods(const SpoorDex *dex, SpoorSlice *rest, guint32 count, GArray *methods)
{
    for (guint32 index = 0; count > 0 && rest->size > 0; count--) {
        index += take_number(rest);
        take_number(rest);
        guint64 code = take_number(rest);
        guint64 units = code != 0 ? spoor_slice_u32(dex->file, code + 12) : 0;
        SpoorDexMethod method = {spoor_dex_method(dex, index),
                                 spoor_slice_part(dex->file, code + 16, 2 * units)};
        if (method.code.size > 0)
            g_array_append_val(methods, method);
    }
}

GArray *spoor_dex_class_methods(const SpoorDex *dex, const SpoorDexClass *class, gsize *bytes_read)
{
    GArray *methods = g_array_new(FALSE, FALSE, sizeof(SpoorDexMethod));
    SpoorSlice rest = class->data != 0 ? spoor_slice_from(dex->file, class->data) : (SpoorSlice){0};
    gsize size = rest.size;
    guint64 fields = take_number(&rest);
    fields += take_number(&rest);
    guint32 direct = take_number(&rest);
    guint32 virtual = take_number(&rest);
    for (guint64 numbers = 2 * fields; numbers > 0 && rest.size > 0; numbers--)
        take_number(&rest);
    take_methods(dex, &rest, direct, methods);
    take_methods(dex, &rest, virtual, methods);
    *bytes_read += size - rest.size;
    return methods;
}

/* The tables of switches and arrays lie among the instructions. */
static guint64 length_of(SpoorSlice at)
{
    static const char lengths[] = "1123123123111111"
                                  "1112322352232112"
                                  "2122333112333222"
                                  "2222222222222211"
                                  "1111222222222222"
                                  "2222222222222222"
                                  "2222222222222233"
                                  "3331333331111111"
                                  "1111111111111111"
                                  "2222222222222222"
                                  "2222222222222222"
                                  "1111111111111111"
                                  "1111111111111111"
                                  "2222222222222222"
                                  "2221111111111111"
                                  "1111111111443322";
    guint64 second = spoor_slice_u16(at, 2);
    switch (spoor_slice_u16(at, 0)) {
    case PACKED_SWITCH:
        return 4 + 2 * second;
    case SPARSE_SWITCH:
        return 2 + 4 * second;
    case ARRAY_DATA:
        return 4 + (second * spoor_slice_u32(at, 4) + 1) / 2;
    default:
        return lengths[spoor_slice_u8(at, 0)] - '0';
    }
}

/* Where an instruction keeps its operands. */
typedef enum {
    A8_VALUE16,
    A8_VALUE32,
    A8_HIGH16,
    A8_B16,
    A16_B16,
    A4_B4_VALUE16,
    JUMP8,
    LIST,
    RANGE,
} Form;

static const struct {
    guint8 first, last;
    SpoorOp op;
    Form form;
} opcodes[] = {
    {0x6e, 0x72, SPOOR_OP_CALL, LIST},
    {0x74, 0x78, SPOOR_OP_CALL, RANGE},
    {0x01, 0x01, SPOOR_OP_COPY, A4_B4_VALUE16},
    {0x07, 0x07, SPOOR_OP_COPY, A4_B4_VALUE16},
    {0x02, 0x02, SPOOR_OP_COPY, A8_B16},
    {0x08, 0x08, SPOOR_OP_COPY, A8_B16},
    {0x09, 0x09, SPOOR_OP_COPY, A16_B16},
    {0x0a, 0x0d, SPOOR_OP_RESULT, A8_VALUE16},
    {0x0e, 0x11, SPOOR_OP_LEAVE, A8_VALUE16},
    {0x27, 0x27, SPOOR_OP_LEAVE, A8_VALUE16},
    {0x12, 0x12, SPOOR_OP_NUMBER, A4_B4_VALUE16},
    {0x13, 0x13, SPOOR_OP_NUMBER, A8_VALUE16},
    {0x14, 0x14, SPOOR_OP_NUMBER, A8_VALUE32},
    {0x15, 0x15, SPOOR_OP_NUMBER, A8_HIGH16},
    {0x1a, 0x1a, SPOOR_OP_STRING, A8_VALUE16},
    {0x1b, 0x1b, SPOOR_OP_STRING, A8_VALUE32},
    {0x1c, 0x1c, SPOOR_OP_CLASS, A8_VALUE16},
    {0x22, 0x22, SPOOR_OP_NEW, A8_VALUE16},
    {0x28, 0x28, SPOOR_OP_GOTO, JUMP8},
    {0x29, 0x29, SPOOR_OP_GOTO, A8_VALUE16},
    {0x2a, 0x2a, SPOOR_OP_GOTO, A8_VALUE32},
    {0x2b, 0x2c, SPOOR_OP_SWITCH, A8_VALUE32},
    {0x32, 0x32, SPOOR_OP_IF_EQUAL, A4_B4_VALUE16},
    {0x33, 0x33, SPOOR_OP_IF_UNEQUAL, A4_B4_VALUE16},
    {0x34, 0x3d, SPOOR_OP_IF, A8_VALUE16},
    {0x52, 0x58, SPOOR_OP_GET, A4_B4_VALUE16},
    {0x60, 0x66, SPOOR_OP_GET, A8_VALUE16},
    {0x5b, 0x5b, SPOOR_OP_PUT, A4_B4_VALUE16},
};

static void read_operands(SpoorInstruction *instruction, SpoorSlice at, Form form)
{
    guint8 high = spoor_slice_u8(at, 1);
    guint16 second = spoor_slice_u16(at, 2), third = spoor_slice_u16(at, 4);
    guint32 distance = (guint32)(gint16)second;
    instruction->a = high;
    instruction->b = second;
    instruction->value = second;
    switch (form) {
    case A8_VALUE32:
        instruction->value = distance = spoor_slice_u32(at, 2);
        break;
    case A8_HIGH16:
        instruction->value <<= 16;
        break;
    case A16_B16:
        instruction->a = second;
        instruction->b = third;
        break;
    case A4_B4_VALUE16:
        instruction->a = high & 0xf;
        instruction->b = high >> 4;
        break;
    case JUMP8:
        distance = high < 0x80 ? high : high - 0x100U;
        break;
    case LIST:
        instruction->argument_count = high >> 4;
        instruction->a = third & 0xf;
        instruction->b = third >> 4 & 0xf;
        break;
    case RANGE:
        instruction->argument_count = high;
        instruction->a = third;
        instruction->b = third + 1;
        break;
    default:
        break;
    }
    instruction->target += distance;
}

SpoorInstruction spoor_dex_instruction(SpoorSlice code, guint32 at)
{
    SpoorSlice bytes = spoor_slice_from(code, 2ULL * at);
    guint8 opcode = spoor_slice_u8(bytes, 0);
    SpoorInstruction instruction = {.next = MIN(at + length_of(bytes), code.size / 2), .target = at};
    for (guint i = 0; i < G_N_ELEMENTS(opcodes); i++) {
        if (opcode >= opcodes[i].first && opcode <= opcodes[i].last) {
            instruction.op = opcodes[i].op;
            read_operands(&instruction, bytes, opcodes[i].form);
            break;
        }
    }
    return instruction;
}

bool spoor_dex_case(SpoorSlice code, guint32 at, guint index, guint32 *key, guint32 *target)
{
    SpoorSlice table = spoor_slice_from(code, 2ULL * spoor_dex_instruction(code, at).target);
    guint64 count = spoor_slice_u16(table, 2);
    bool is_packed = spoor_slice_u16(table, 0) == PACKED_SWITCH;
    guint64 target_at = (is_packed ? 8 : 4 + 4 * count) + 4ULL * index;
    *key = is_packed ? spoor_slice_u32(table, 4) + index : spoor_slice_u32(table, 4 + 4ULL * index);
    *target = at + spoor_slice_u32(table, target_at);
    return index < count && spoor_slice_holds(table, target_at, 4);
}
