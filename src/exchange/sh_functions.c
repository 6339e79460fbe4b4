/* The shell functions that an exported script is made of. */
#include <string.h>

#include "exchange/translation.h"

/* clang-format off */
static const char basics[] =
    "# give_up CODE MESSAGE\n"
    "give_up() {\n"
    "    echo \"step $number: $2\" >&2\n"
    "    exit \"$1\"\n"
    "}\n"
    "\n"
    "step() {\n"
    "    number=$1 has_secret=\n"
    "    printf '%s  %s\\n' \"$1\" \"$2\" >&2\n"
    "}\n"
    "\n"
    "# The phone's shell reads a command again, so each word is quoted for it.\n"
    "phone() {\n"
    "    line=\n"
    "    for word; do\n"
    "        line=\"$line '\"\n"
    "        while [ \"${word#*\\'}\" != \"$word\" ]; do\n"
    "            line=\"$line${word%%\\'*}'\\\\''\"\n"
    "            word=${word#*\\'}\n"
    "        done\n"
    "        line=\"$line$word'\"\n"
    "    done\n"
    "    # Other users of this computer can read a command line, but not a pipe.\n"
    "    if [ -n \"$has_secret\" ]; then\n"
    "        printf '%s; exit\\n' \"$line\" | adb shell sh\n"
    "    else\n"
    "        adb shell \"$line\" </dev/null\n"
    "    fi 2>&1 | tr -d '\\r'\n"
    "}\n"
    "\n"
    "# Most of Android's tools exit with 0 when they fail. Their output may repeat a secret, so it is not shown.\n"
    "act() {\n"
    "    if phone \"$@\" | grep -aqE '^(Error|error:|adb: |Failed|Killed|Exception|java\\.lang\\.|Security exception)'; then\n"
    "        give_up 3 \"the phone refused '$1 $2'\"\n"
    "    fi\n"
    "}\n"
    "\n"
    "pause() { sleep \"${1:-${PAUSE:-1}}\"; }\n"
    "\n"
    "check_for_crash() {\n"
    "    phone logcat -d -b main -b system -b crash -v threadtime | awk -v mark=\"$mark\" -v app=\"$package\" '\n"
    "        index($0, mark) { failed = 0 }\n"
    "        { line = $0 \" \" }\n"
    "        index(line, \"Process: \" app \",\") || index(line, \"Process: \" app \":\") || index(line, \">>> \" app \" <<<\") ||\n"
    "            index(line, \"ANR in \" app \" \") { failed = 1 }\n"
    "        END { exit failed }' || give_up 1 \"the app crashed or hung\"\n"
    "}\n"
    "\n"
    "begin() {\n"
    "    number=0 undo=: skippable= has_secret= mark=begin-$$-$(date +%s)\n"
    "    adb get-state >/dev/null || give_up 3 \"no device; attach one, or set ANDROID_SERIAL\"\n"
    "    # Left to itself, pm acts on the phone's owner, whoever is using it.\n"
    "    user=$(phone am get-current-user | grep -axE '[1-9][0-9]*')\n"
    "    phone pm path ${user:+--user \"$user\"} \"$package\" | grep -aq '^package:' || give_up 3 \"$package is not installed\"\n"
    "    phone log -t spoor \"$mark\" >/dev/null\n"
    "    trap 'eval \"$undo\"' EXIT\n"
    "    trap 'exit 129' HUP\n"
    "    trap 'exit 130' INT\n"
    "    trap 'exit 143' TERM\n"
    "}\n";

static const char find_widget[] =
    "# find_widget KEY=VALUE...: prints the points \"at\" and \"to\" (percentages of the widget), and its text's length.\n"
    "find_widget() {\n"
    "    file=/data/local/tmp/spoor-export.xml\n"
    "    adb shell \"rm -f $file; uiautomator dump $file >/dev/null; cat $file\" </dev/null 2>/dev/null |\n"
    "        env -i PATH=\"$PATH\" LC_ALL=C at=50,50 to=50,50 \"$@\" awk '\n"
    "        function utf8(c,    tail, lead) {\n"
    "            for (lead = 128; c >= (lead == 128 ? 128 : (256 - lead) / 2); c = int(c / 64)) {\n"
    "                tail = sprintf(\"%c\", 128 + c % 64) tail\n"
    "                lead += (256 - lead) / 2\n"
    "            }\n"
    "            return sprintf(\"%c\", tail == \"\" ? c : lead + c) tail\n"
    "        }\n"
    "        function decode(s,    out, name) {\n"
    "            while (match(s, /&[#a-z0-9]+;/)) {\n"
    "                name = substr(s, RSTART + 1, RLENGTH - 2)\n"
    "                out = out substr(s, 1, RSTART - 1) (name in entity ? entity[name] : utf8(substr(name, 2) + 0))\n"
    "                s = substr(s, RSTART + RLENGTH)\n"
    "            }\n"
    "            return out s\n"
    "        }\n"
    "        function is(key, value) { return !(key in ENVIRON) || ENVIRON[key] \"\" == value \"\" }\n"
    "        function named(key, value, prefix,    last) {\n"
    "            last = value\n"
    "            sub(prefix, \"\", last)\n"
    "            return is(key, value) || is(key, last)\n"
    "        }\n"
    "        function of_kind(w) {\n"
    "            return named(\"id\", a[w, \"resource-id\"], \".*/\") && named(\"class\", a[w, \"class\"], \".*[.]\") &&\n"
    "                is(\"focused\", a[w, \"focused\"])\n"
    "        }\n"
    "        function takes_touch(w) {\n"
    "            return a[w, \"clickable\"] == \"true\" || a[w, \"long-clickable\"] == \"true\" || a[w, \"checkable\"] == \"true\" ||\n"
    "                a[w, \"class\"] ~ /EditText$/ || a[up[w], \"class\"] ~ /(List|Grid)View$/\n"
    "        }\n"
    "        # A label stands for the row that takes its touches.\n"
    "        function stands_for(w,    v, fits) {\n"
    "            if (!(\"text\" in ENVIRON || \"desc\" in ENVIRON))\n"
    "                return of_kind(w) && (\"id\" in ENVIRON || \"class\" in ENVIRON || takes_touch(w)) ? w : 0\n"
    "            if (!is(\"desc\", a[w, \"content-desc\"]) || !(is(\"text\", a[w, \"text\"]) || is(\"text\", a[w, \"hint\"])))\n"
    "                return 0\n"
    "            for (v = w; v; v = up[v]) {\n"
    "                fits = fits || of_kind(v)\n"
    "                if (takes_touch(v)) return fits ? v : 0\n"
    "            }\n"
    "            return of_kind(w) ? w : 0\n"
    "        }\n"
    "        # First by the levels up to an ancestor that holds the label, then in pixels.\n"
    "        function distance(w,    l, v, levels, d, least) {\n"
    "            for (l = 1; l <= n; l++) {\n"
    "                if (!is(\"near\", a[l, \"text\"]) && !is(\"near\", a[l, \"content-desc\"])) continue\n"
    "                if (l >= w && l <= last[w]) continue\n"
    "                levels = 0\n"
    "                for (v = w; v && (l < v || l > last[v]); v = up[v]) levels++\n"
    "                d = 1 + levels * 1e9 + (x[w] - x[l]) ^ 2 + (y[w] - y[l]) ^ 2\n"
    "                if (!least || d < least) least = d\n"
    "            }\n"
    "            return least\n"
    "        }\n"
    "        function point(w, key,    p) {\n"
    "            split(ENVIRON[key], p, \",\")\n"
    "            return int(x[w] + width[w] * (p[1] - 50) / 100) \" \" int(y[w] + height[w] * (p[2] - 50) / 100)\n"
    "        }\n"
    "        BEGIN {\n"
    "            RS = \"<\"\n"
    "            entity[\"amp\"] = \"&\"; entity[\"lt\"] = \"<\"; entity[\"gt\"] = \">\"; entity[\"quot\"] = \"\\\"\"; entity[\"apos\"] = \"\\047\"\n"
    "        }\n"
    "        /^node / {\n"
    "            up[++n] = inside\n"
    "            for (v = n; v; v = up[v]) last[v] = n\n"
    "            if ($0 !~ /\\/>[ \\n]*$/) inside = n\n"
    "            for (rest = $0; match(rest, \"[a-z-]+=(\\\"[^\\\"]*\\\"|\\047[^\\047]*\\047)\");) {\n"
    "                pair = substr(rest, RSTART, RLENGTH - 1)\n"
    "                rest = substr(rest, RSTART + RLENGTH)\n"
    "                a[n, substr(pair, 1, index(pair, \"=\") - 1)] = decode(substr(pair, index(pair, \"=\") + 2))\n"
    "            }\n"
    "            split(a[n, \"bounds\"], b, /[^-0-9]+/)\n"
    "            width[n] = b[4] - b[2]; height[n] = b[5] - b[3]; x[n] = (b[2] + b[4]) / 2; y[n] = (b[3] + b[5]) / 2\n"
    "        }\n"
    "        /^\\/node/ { inside = up[inside] }\n"
    "        END {\n"
    "            for (w = n; w > 0; w--) label[stands_for(w)] = w\n"
    "            for (w = 1; w <= n; w++) {\n"
    "                if (\"largest\" in ENVIRON) d = a[w, \"scrollable\"] == \"true\" ? 1e9 - width[w] * height[w] : 1e9 + w\n"
    "                else d = !(w in label) ? 0 : \"near\" in ENVIRON ? distance(w) : 1\n"
    "                if (d && (!best || d < best)) { best = d; count = 0 }\n"
    "                if (d && d == best) chosen[count++] = \"largest\" in ENVIRON ? w : label[w]\n"
    "            }\n"
    "            w = \"index\" in ENVIRON ? chosen[ENVIRON[\"index\"]] : count == 1 || \"largest\" in ENVIRON ? chosen[0] : 0\n"
    "            if (w && ENVIRON[\"index\"] + 0 < count && width[w] > 0 && height[w] > 0)\n"
    "                print point(w, \"at\"), point(w, \"to\"), length(a[w, \"text\"])\n"
    "        }'\n"
    "}\n";

/* Each calls only those above it. */
static const struct {
    const char *name, *calls, *text;
} functions[] = {
    {"bring_up", "",
     "bring_up() {\n"
     "    launcher=${LAUNCHER:-$(phone dumpsys package \"$package\" | awk -v app=\"$package/\" '\n"
     "        index($2, app) == 1 { activity = $2 }\n"
     "        /Category: \"android.intent.category.LAUNCHER\"/ && activity !~ /leakcanary/ && !seen++ { print activity }')}\n"
     "    [ -n \"$launcher\" ] || give_up 3 \"$package shows no launcher; set LAUNCHER=$package/ACTIVITY\"\n"
     "    act am start -W -a android.intent.action.MAIN -c android.intent.category.LAUNCHER -f 0x10200000 -n \"$launcher\"\n"
     "}\n"},
    {"optional", "",
     "optional() {\n"
     "    skippable=yes\n"
     "    \"$@\"\n"
     "    skippable=\n"
     "}\n"},
    {"await", "",
     "# await COMMAND...: runs it until it prints something, and leaves that in $found.\n"
     "await() {\n"
     "    patience=${WAIT:-15}\n"
     "    [ -z \"$skippable\" ] || patience=$((patience / 5))\n"
     "    deadline=$(($(date +%s) + patience))\n"
     "    until found=$(\"$@\") && [ -n \"$found\" ]; do\n"
     "        if [ \"$(date +%s)\" -ge \"$deadline\" ]; then\n"
     "            [ -z \"$skippable\" ] || return 1\n"
     "            check_for_crash\n"
     "            give_up 4 \"its target is not on the screen, or is there more than once\"\n"
     "        fi\n"
     "        sleep 1\n"
     "    done\n"
     "}\n"},
    {"find_widget", "", find_widget},
    {"locate", "await\nfind_widget",
     "locate() {\n"
     "    await find_widget \"$@\" || return\n"
     "    read -r x y to_x to_y length <<END\n"
     "$found\n"
     "END\n"
     "}\n"},
    {"tap", "locate",
     "tap() { locate \"$@\" && act input tap \"$x\" \"$y\"; }\n"},
    {"long_tap", "locate",
     "long_tap() { locate \"$@\" && act input swipe \"$x\" \"$y\" \"$x\" \"$y\" 1000; }\n"},
    {"scroll", "locate",
     "scroll() { locate \"$@\" && act input swipe \"$x\" \"$y\" \"$to_x\" \"$to_y\" 1200; }\n"},
    {"type_into", "locate",
     "# type_into TEXT KEY=VALUE...\n"
     "type_into() {\n"
     "    rest=$1\n"
     "    shift\n"
     "    locate \"$@\" || return\n"
     "    [ \"$1\" = focused=true ] || act input tap \"$x\" \"$y\"\n"
     "    set -- 123\n"
     "    while [ $# -le $((2 * length)) ]; do set -- \"$@\" 67 112; done\n"
     "    act input keyevent \"$@\"\n"
     "    # \"input text\" takes %s for a space, unless the two come apart.\n"
     "    while [ \"${rest#*%s}\" != \"$rest\" ]; do\n"
     "        act input text \"${rest%%\\%s*}%\"\n"
     "        rest=s${rest#*%s}\n"
     "    done\n"
     "    [ -z \"$rest\" ] || act input text \"$rest\"\n"
     "    if phone dumpsys input_method | grep -aq mInputShown=true; then act input keyevent 4; fi\n"
     "}\n"},
    {"expect_activity", "await",
     "resumed() { phone dumpsys activity activities | grep -aE 'ResumedActivity|mFocusedActivity' | tr '/}' '. ' | grep -aF \".$1 \"; }\n"
     "expect_activity() { await resumed \"$1\"; }\n"},
    {"setting", "",
     "# setting NAMESPACE KEY VALUE: it gets its old value back when the script ends.\n"
     "setting() {\n"
     "    old=$(phone settings get \"$1\" \"$2\" | grep -aE '^[0-9]+$')\n"
     "    undo=\"phone settings $([ -n \"$old\" ] && echo put || echo delete) $1 $2 $old >/dev/null; $undo\"\n"
     "    act settings put \"$@\"\n"
     "}\n"},
    {"radio", "",
     "# radio wifi|data enable|disable: it is set back when the script ends.\n"
     "radio() {\n"
     "    old=enable\n"
     "    phone settings get global \"$([ \"$1\" = wifi ] && echo wifi_on || echo mobile_data)\" | grep -aqx 0 && old=disable\n"
     "    undo=\"phone svc $1 $old >/dev/null; $undo\"\n"
     "    act svc \"$@\"\n"
     "}\n"},
    {"battery", "",
     "battery() {\n"
     "    undo=\"phone dumpsys battery reset >/dev/null; $undo\"\n"
     "    act dumpsys battery unplug\n"
     "    act dumpsys battery set level \"$1\"\n"
     "}\n"},
    {"console", "",
     "console() {\n"
     "    reply=$(adb emu \"$@\" </dev/null 2>&1) || give_up 3 \"this step needs an emulator\"\n"
     "    case $reply in *KO:*) give_up 3 \"the emulator refused '$1 $2'\" ;; esac\n"
     "}\n"},
    {"sms", "console",
     "# A line end would start a second command of the console.\n"
     "sms() {\n"
     "    console sms send \"$1\" \"$(printf '%s\\n' \"$2\" | tr -d '\\r' | sed 's/\\\\/\\\\\\\\/g' |\n"
     "        awk '{ printf \"%s%s\", (NR > 1 ? \"\\\\n\" : \"\"), $0 }')\"\n"
     "}\n"},
    {"slow_network", "console",
     "slow_network() {\n"
     "    undo=\"console network speed full; console network delay none; $undo\"\n"
     "    console network speed edge\n"
     "    console network delay gprs\n"
     "}\n"},
    {"shake", "console",
     "# shake SIZE SECONDS COUNT\n"
     "shake() {\n"
     "    console sensor get acceleration\n"
     "    resting=$(printf '%s\\n' \"$reply\" | sed -n 's/^acceleration = \\([-+.:e0-9]*\\).*/\\1/p')\n"
     "    swings=0\n"
     "    while [ $swings -lt \"$3\" ]; do\n"
     "        console sensor set acceleration \"$((swings % 2 ? -$1 : $1)):9.81:0\"\n"
     "        sleep \"$2\"\n"
     "        swings=$((swings + 1))\n"
     "    done\n"
     "    console sensor set acceleration \"${resting:-0:9.81:0}\"\n"
     "}\n"},
    {"by_hand", "",
     "by_hand() {\n"
     "    [ -t 0 ] || give_up 2 \"this step needs a person at a terminal\"\n"
     "    printf 'Do that by hand, then press Enter. ' >&2\n"
     "    read -r reply\n"
     "}\n"},
};
/* clang-format on */

static bool is_called(const char *lines, const char *name)
{
    g_autofree char *plain = g_strconcat("\n", name, NULL);
    g_autofree char *optional = g_strconcat("\noptional ", name, NULL);
    return strstr(lines, plain) != NULL || strstr(lines, optional) != NULL;
}

void spoor_sh_append_functions(GString *out, const char *steps)
{
    g_autoptr(GString) calls = g_string_new(steps);
    for (gsize i = G_N_ELEMENTS(functions); i-- > 0;)
        if (is_called(calls->str, functions[i].name))
            g_string_append_printf(calls, "\n%s", functions[i].calls);
    g_string_append(out, basics);
    for (gsize i = 0; i < G_N_ELEMENTS(functions); i++)
        if (is_called(calls->str, functions[i].name))
            g_string_append_printf(out, "\n%s", functions[i].text);
}
