#include "instrument/runtime.h"

#include "android/apk/probes.h"

#define QUEUE "Ljava/util/concurrent/LinkedBlockingQueue;"
#define RAN SPOOR_RUNTIME "->ran:[Z"
#define LINES SPOOR_RUNTIME "->lines:" QUEUE
#define LIFTING SPOOR_RUNTIME "->lifting:Ljava/lang/Thread;"

/* clang-format off */
static const char *const parts[] = {
    /* A thread of its own writes the file: a disk write on the app's threads would be slow, and StrictMode
     * may punish it. */
    ".class public final Lspoor/Probe;\n"
    ".super Ljava/lang/Thread;\n"
    ".field private static final ran:[Z\n"
    ".field private static final lines:" QUEUE "\n"
    ".field private static lifting:Ljava/lang/Thread;\n"
    ".method private constructor <init>()V\n"
    "  .locals 0\n"
    "  invoke-direct {p0}, Ljava/lang/Thread;-><init>()V\n"
    "  return-void\n"
    ".end method\n"
    ".method static constructor <clinit>()V\n"
    "  .locals 2\n"
    "  const v0, COUNT\n"
    "  new-array v0, v0, [Z\n"
    "  sput-object v0, " RAN "\n"
    "  new-instance v0, " QUEUE "\n"
    "  invoke-direct {v0}, " QUEUE "-><init>()V\n"
    "  sput-object v0, " LINES "\n"
    "  new-instance v0, Lspoor/Probe;\n"
    "  invoke-direct {v0}, Lspoor/Probe;-><init>()V\n"
    "  const/4 v1, 1\n"
    "  invoke-virtual {v0, v1}, Ljava/lang/Thread;->setDaemon(Z)V\n"
    "  invoke-virtual {v0}, Ljava/lang/Thread;->start()V\n"
    "  return-void\n"
    ".end method\n",

    /* A probe's number is noted once in each process. */
    ".method public static hit(I)V\n"
    "  .locals 2\n"
    "  sget-object v0, " RAN "\n"
    "  aget-boolean v1, v0, p0\n"
    "  if-nez v1, :done\n"
    "  const/4 v1, 1\n"
    "  aput-boolean v1, v0, p0\n"
    "  invoke-static {p0}, Ljava/lang/Integer;->valueOf(I)Ljava/lang/Integer;\n"
    "  move-result-object v1\n"
    "  sget-object v0, " LINES "\n"
    "  invoke-virtual {v0, v1}, " QUEUE "->offer(Ljava/lang/Object;)Z\n"
    "  :done\n"
    "  return-void\n"
    ".end method\n",

    /* A handler is noted each time, after the time in milliseconds. Its name comes with a space before it. */
    ".method public static handler(Ljava/lang/String;)V\n"
    "  .locals 2\n"
    "  invoke-static {}, Ljava/lang/System;->currentTimeMillis()J\n"
    "  move-result-wide v0\n"
    "  invoke-static {v0, v1}, Ljava/lang/Long;->toString(J)Ljava/lang/String;\n"
    "  move-result-object v0\n"
    "  invoke-virtual {v0, p0}, Ljava/lang/String;->concat(Ljava/lang/String;)Ljava/lang/String;\n"
    "  move-result-object v1\n"
    "  sget-object v0, " LINES "\n"
    "  invoke-virtual {v0, v1}, " QUEUE "->offer(Ljava/lang/Object;)Z\n"
    "  return-void\n"
    ".end method\n",

    /* Compose has lambdas in place of listeners. One counts as a handler if it runs while a view is told
     * that a finger was lifted, which is action 1. */
    ".method public static touch(Landroid/view/MotionEvent;)V\n"
    "  .locals 3\n"
    "  const/4 v0, 0\n"
    "  if-eqz p0, :store\n"
    "  invoke-virtual {p0}, Landroid/view/MotionEvent;->getActionMasked()I\n"
    "  move-result v1\n"
    "  const/4 v2, 1\n"
    "  if-ne v1, v2, :store\n"
    "  invoke-static {}, Ljava/lang/Thread;->currentThread()Ljava/lang/Thread;\n"
    "  move-result-object v0\n"
    "  :store\n"
    "  sput-object v0, " LIFTING "\n"
    "  return-void\n"
    ".end method\n"
    ".method public static lambda(Ljava/lang/String;)V\n"
    "  .locals 4\n"
    "  invoke-static {}, Ljava/lang/Thread;->currentThread()Ljava/lang/Thread;\n"
    "  move-result-object v0\n"
    "  sget-object v1, " LIFTING "\n"
    "  if-ne v0, v1, :done\n"
    "  invoke-virtual {v0}, Ljava/lang/Thread;->getStackTrace()[Ljava/lang/StackTraceElement;\n"
    "  move-result-object v0\n"
    "  array-length v1, v0\n"
    "  :next\n"
    "  add-int/lit8 v1, v1, -1\n"
    "  if-ltz v1, :over\n"
    "  aget-object v2, v0, v1\n"
    "  invoke-virtual {v2}, Ljava/lang/StackTraceElement;->getMethodName()Ljava/lang/String;\n"
    "  move-result-object v2\n"
    "  const-string v3, \"dispatchTouchEvent\"\n"
    "  invoke-virtual {v3, v2}, Ljava/lang/String;->equals(Ljava/lang/Object;)Z\n"
    "  move-result v2\n"
    "  if-eqz v2, :next\n"
    "  invoke-static {p0}, Lspoor/Probe;->handler(Ljava/lang/String;)V\n"
    "  return-void\n"
    "  :over\n"
    "  const/4 v0, 0\n"
    "  sput-object v0, " LIFTING "\n"
    "  :done\n"
    "  return-void\n"
    ".end method\n",

    /* Several processes may append to the file, so one of over 4 MiB is emptied, never replaced. This
     * throws until the app has an Application and its storage is there. */
    ".method private static append([B)V\n"
    "  .locals 6\n"
    "  invoke-static {}, Landroid/app/ActivityThread;->currentApplication()Landroid/app/Application;\n"
    "  move-result-object v0\n"
    "  const/4 v1, 0\n"
    "  invoke-virtual {v0, v1}, Landroid/content/Context;->getExternalFilesDir(Ljava/lang/String;)Ljava/io/File;\n"
    "  move-result-object v0\n"
    "  invoke-virtual {v0}, Ljava/io/File;->getPath()Ljava/lang/String;\n"
    "  move-result-object v0\n"
    "  const-string v1, \"" SPOOR_PROBE_LOG "\"\n"
    "  new-instance v2, Ljava/io/File;\n"
    "  invoke-direct {v2, v0, v1}, Ljava/io/File;-><init>(Ljava/lang/String;Ljava/lang/String;)V\n"
    "  invoke-virtual {v2}, Ljava/io/File;->length()J\n"
    "  move-result-wide v0\n"
    "  const-wide/32 v4, 0x400000\n"
    "  cmp-long v0, v0, v4\n"
    "  const/4 v1, 1\n"
    "  if-ltz v0, :open\n"
    "  const/4 v1, 0\n"
    "  :open\n"
    "  new-instance v0, Ljava/io/FileOutputStream;\n"
    "  invoke-direct {v0, v2, v1}, Ljava/io/FileOutputStream;-><init>(Ljava/io/File;Z)V\n"
    "  invoke-virtual {v0, p0}, Ljava/io/FileOutputStream;->write([B)V\n"
    "  invoke-virtual {v0}, Ljava/io/FileOutputStream;->close()V\n"
    "  return-void\n"
    ".end method\n",

    /* It writes at once, so that a crash loses little, and then rests for 10 ms. After an error it keeps
     * the text, and rests for 100 ms. */
    ".method public run()V\n"
    "  .locals 5\n"
    "  new-instance v0, Ljava/lang/StringBuilder;\n"
    "  invoke-direct {v0}, Ljava/lang/StringBuilder;-><init>()V\n"
    "  sget-object v1, " LINES "\n"
    "  :start\n"
    "  invoke-virtual {v0}, Ljava/lang/StringBuilder;->length()I\n"
    "  move-result v2\n"
    "  if-nez v2, :more\n"
    "  invoke-virtual {v1}, " QUEUE "->take()Ljava/lang/Object;\n"
    "  move-result-object v2\n"
    "  :add\n"
    "  invoke-virtual {v0, v2}, Ljava/lang/StringBuilder;->append(Ljava/lang/Object;)Ljava/lang/StringBuilder;\n"
    "  const/16 v2, 10\n"
    "  invoke-virtual {v0, v2}, Ljava/lang/StringBuilder;->append(C)Ljava/lang/StringBuilder;\n"
    "  :more\n"
    "  invoke-virtual {v1}, " QUEUE "->poll()Ljava/lang/Object;\n"
    "  move-result-object v2\n"
    "  if-nez v2, :add\n"
    "  invoke-virtual {v0}, Ljava/lang/StringBuilder;->toString()Ljava/lang/String;\n"
    "  move-result-object v2\n"
    "  invoke-virtual {v2}, Ljava/lang/String;->getBytes()[B\n"
    "  move-result-object v2\n"
    "  invoke-static {v2}, Lspoor/Probe;->append([B)V\n"
    "  const/4 v2, 0\n"
    "  invoke-virtual {v0, v2}, Ljava/lang/StringBuilder;->setLength(I)V\n"
    "  :end\n"
    "  .catch Ljava/lang/Throwable; {:start .. :end} :failed\n"
    "  const-wide/32 v3, 10000000\n"
    "  goto :rest\n"
    "  :failed\n"
    "  const-wide/32 v3, 100000000\n"
    "  :rest\n"
    "  invoke-static {v3, v4}, Ljava/util/concurrent/locks/LockSupport;->parkNanos(J)V\n"
    "  goto :start\n"
    ".end method\n",

    NULL,
};
/* clang-format on */

char *spoor_runtime_smali(guint probe_count)
{
    g_autofree char *joined = g_strjoinv("", (char **)parts);
    g_autofree char *count = g_strdup_printf("%u", probe_count);
    GString *smali = g_string_new(joined);
    g_string_replace(smali, "COUNT", count, 1);
    return g_string_free(smali, FALSE);
}
