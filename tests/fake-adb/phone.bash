# shellcheck shell=bash disable=SC2317
# phone.bash FOLDER SCRIPT: runs a script as the fake phone's shell would. Android's commands are functions.
#
# Its one app, com.example.app, has a main screen with a field and the buttons named in FOLDER/buttons. "Next" opens a
# second activity, "Crash", "Segfault", "Hang" and "Vanish" fail as they say, and others count their taps.
#
# Files in FOLDER, beside those that fake_adb.h lists:
#   events             what the phone has received, one a line
#   field              the text in the field
#   settings/          each setting's value
#   custom.bash        read last, so that a test can replace any function; `before NAME` keeps the old one as old_NAME
#   server-installed   the UiAutomator2 server is there; listening-6790 exists while it runs, and session holds its id
#   network            the name of an interface that has an address
#   user               the number of the user who has the phone
#   activities, displays   what dumpsys says of those
#   serialno           the hardware serial
#   keyboard, suggestions, dark, locked   each holds while its file exists
export LC_ALL=C
cd "$1" || exit
[[ -d root/data/local/tmp ]] || mkdir -p root/data/local/tmp
app=com.example.app
server=io.appium.uiautomator2.server

state() { if [[ -f $1 ]]; then echo "$(<"$1")"; else echo "${2-}"; fi; }
api=$(state api 34)
event() { echo "$*" >>events; }
before() { eval "old_$(declare -f "$1")"; }
after_event() { :; }

# The log

# emit PID LEVEL TAG LINE...
emit() {
    local now=$EPOCHREALTIME prefix entry='' line
    printf -v prefix '%(%m-%d %H:%M:%S)T.%s %5d %5d %s %-8s: ' "${now%.*}" "${now: -6:3}" "$1" "$1" "$2" "$3"
    for line in "${@:4}"; do entry+=$prefix$line$'\n'; done
    printf %s "$entry" >>logcat
}
log() { emit 700 E "$4" "$5"; }
logcat() {
    local since=${*: -1}
    touch logcat
    if [[ $since == 1 ]]; then
        tail -n 1 -f logcat
    else
        tail -n "+$(awk -v since="$since" '$1 " " $2 >= since { exit } END { print NR }' logcat)" -f logcat
    fi
}

# The app

end_process() {
    [[ -f app-pid ]] && emit 500 I am_proc_died "[0,$(<app-pid),$app,0,2]"
    rm -f app-pid activity focused dialog
}
java_crash() { # PROCESS PID
    emit "$2" E AndroidRuntime 'FATAL EXCEPTION: main' "Process: $1, PID: $2" 'java.lang.IllegalStateException: boom' \
        $'\tat '"$1.Main.onClick(Main.java:42)"
    emit 500 I am_crash "[$2,0,$1,0,java.lang.IllegalStateException,boom,Main.java,42]"
}
press() {
    local pid
    pid=$(state app-pid)
    case $1 in
    field) touch focused ;;
    Next) echo Second >activity ;;
    Crash) java_crash "$app" "$pid" && end_process ;;
    Vanish) end_process ;;
    Segfault)
        emit "$pid" F libc "Fatal signal 11 (SIGSEGV), code 1 in tid $pid (main)"
        { # The tombstone takes a while.
            sleep 0.3
            emit 900 F DEBUG '*** *** *** ***' "pid: $pid, tid: $pid, name: main  >>> $app <<<" 'signal 11 (SIGSEGV)' \
                'backtrace:' '    #00 pc 00001a2c  /data/app/app-1/lib/arm64/libapp.so (draw+28)'
            emit 500 I am_crash "[500,0,$app,0,Native crash,Segmentation fault,unknown,0]"
            emit 500 I am_proc_died "[0,$pid,$app,0,2]"
        } &>/dev/null &
        rm -f app-pid activity
        ;;
    Hang)
        emit 500 I am_anr "[0,$pid,$app,0,Input dispatching timed out (Waited 5001ms)]"
        {
            sleep 0.3
            emit 500 E ActivityManager "ANR in $app ($app/.Main)" "PID: $pid" 'Reason: Input dispatching timed out (x)'
        } &>/dev/null &
        echo "Application Not Responding: $app" >dialog
        ;;
    aerr_*) rm dialog ;;
    *) echo $(($(state taps 0) + 1)) >taps ;;
    esac
}

# The names of the widgets, which are stacked in rows of 200 pixels.
widgets() {
    if [[ -f dialog ]]; then
        echo aerr_close aerr_wait
    elif [[ $(state activity) == Main ]]; then
        echo "field $(state buttons 'Next Count')"
    elif [[ -f activity ]]; then
        echo Count
    fi
}
label() {
    case $1 in
    field) [[ -f field ]] && sed 's/&/\&amp;/g; s/</\&lt;/g; s/"/\&quot;/g' field ;;
    Count) echo "Count $(state taps 0)" ;;
    *) echo "$1" ;;
    esac
}
hierarchy() {
    local package=$app name top=200 class focused
    [[ -f activity ]] || package=com.android.launcher3
    [[ -f dialog ]] && package=android
    printf '<?xml version="1.0" encoding="UTF-8"?><hierarchy rotation="%s">' "$(state rotation 0)"
    printf '<node class="android.widget.FrameLayout" package="%s" enabled="true" bounds="[0,0][1000,2000]">' $package
    for name in $(widgets); do
        class=Button focused=false
        [[ $name == field ]] && class=EditText && [[ -f focused ]] && focused=true
        printf '<node class="android.widget.%s" package="%s" resource-id="%s" text="%s" focused="%s" %s />' \
            $class $package "$package:id/${name,}" "$(label "$name")" $focused \
            "enabled=\"true\" clickable=\"true\" bounds=\"[0,$top][1000,$((top += 200))]\""
    done
    printf '</node></hierarchy>'
}
tap() {
    local names
    read -ra names <<<"none $(widgets)"
    local name=${names[$2 / 200]:-none}
    [[ -f keyboard && $2 -ge 400 ]] && name=keyboard
    event "tap $name"
    [[ $name == none || $name == keyboard ]] || press "$name"
    after_event
}
key() {
    case $1 in
    67) if [[ -f selected ]]; then : >field; else perl -0777 -pi -e chop field; fi ;;
    112 | 123) ;;
    224) rm -f dark ;;
    *) event "key $1" ;;
    esac
    rm -f selected
    if [[ $1 == 4 && -f suggestions ]]; then
        rm suggestions
    elif [[ $1 == 4 && -f keyboard ]]; then
        rm keyboard
    elif [[ $1 == 4 && $(state activity) == Second ]]; then
        echo Main >activity
    elif [[ $1 == [34] ]]; then
        rm -f activity focused
    fi
    after_event
}

# Android's commands

getprop() {
    case ${1-} in
    sys.boot_completed) echo 1 && return ;;
    ?*) state "settings/$1" && return ;;
    esac
    printf '[ro.serialno]: [%s]\n' "$(state serialno)"
    printf '[%s]: [%s]\n' ro.build.version.sdk "$api" ro.build.version.release Fake ro.product.model 'Fake Phone'
}
setprop() { if [[ -n $2 ]]; then settings put - "$1" "$2"; else settings delete - "$1"; fi; }
ip() { printf '%s    inet6 ::1/128\n' '1: lo' '2: dummy0' && if [[ -f network ]]; then echo "3: $(<network) inet 192.0.2.9/24"; fi; }
ps() { :; }
pidof() { state app-pid; }
input() {
    local code
    case $1 in
    tap) tap "$2" "$3" ;;
    keyevent) for code in "${@:2}"; do key "$code"; done ;;
    keycombination) touch selected ;;
    text) event "text $2" && printf %s "${2//%s/ }" >>field ;;
    *) event "$*" && after_event ;;
    esac
    return 0
}
uiautomator() {
    if [[ -f listening-6790 || -f other-client ]]; then
        emit 800 E AndroidRuntime 'FATAL EXCEPTION: main' 'PID: 800' \
            'java.lang.IllegalStateException: UiAutomationService Proxy@1already registered!'
        emit 500 I am_crash '[800,0,system_server,-1,java.lang.IllegalStateException,already registered!,Parcel.java,1]'
        echo Killed
        return 137
    fi
    hierarchy >"$2"
    echo "UI hierchary dumped to: $2"
}
focus() {
    local front=com.android.launcher3/.Launcher
    [[ -f activity ]] && front=$app/.$(<activity)
    local title=$front
    [[ -f dialog ]] && title=$(<dialog)
    [[ -f locked || -f dark ]] && title=NotificationShade
    printf '  mCurrentFocus=Window{1 u0 %s}\n  mFocusedApp=ActivityRecord{2 u0 %s t7}\n' "$title" "$front"
}
launchers() { state launchers "$app/.Main"; }
dumpsys() {
    local name
    case "$1 ${2-}" in
    'window displays')
        printf '  Display: mDisplayId=0\n    init=1000x2000 420dpi cur=1000x2000 app=1000x1900\n'
        ((api < 29)) || focus
        ;;
    'window windows') ((api >= 29)) || focus ;;
    'window policy') [[ -f locked ]] && echo '      showing=true' ;;
    'power ') [[ -f dark ]] && echo '  mWakefulness=Asleep' ;;
    'input_method ') [[ -f keyboard ]] && echo '  mInputShown=true' ;;
    'activity activities') state activities ;;
    'display ') state displays ;;
    'dropbox --print') state dropbox ;;
    package*)
        printf 'Activity Resolver Table:\n  Non-Data Actions:\n      android.intent.action.MAIN:\n'
        for name in $(launchers); do
            printf '        1 %s filter 2\n          Category: "android.intent.category.LAUNCHER"\n' "$name"
        done
        printf 'Packages:\n    versionCode=7 targetSdk=34\n    versionName=1.0 beta\n'
        ;;
    *) echo "dumpsys $*" >>commands ;;
    esac
}
launch() {
    event "launch $1"
    if [[ ! -f app-pid ]]; then
        echo $((4000 + $(wc -l <events))) >app-pid
        emit 500 I am_proc_start "[0,$(<app-pid),10123,$app,activity,{$1}]"
    fi
    [[ -f activity ]] || echo Main >activity
}
am() {
    case "$1 ${*: -1}" in
    get-current-user*) state user 0 ;;
    "force-stop $app") end_process ;;
    "force-stop $server"*) event "$*" && rm -f listening-6790 session ;;
    "start $app/"*) note am "$@" && launch "${*: -1}" ;;
    instrument*)
        [[ -f other-client ]] && echo 'INSTRUMENTATION_RESULT: shortMsg=UiAutomationService already registered!' && return
        echo $$ >instrumentation-shell
        note am "$@"
        touch listening-6790
        while [[ -f listening-6790 ]]; do sleep 0.1; done
        ;;
    'task stop') rm -f settings/pinned ;;
    task*) settings put - pinned "$3" && echo 'Activity manager is in lockTaskMode' ;;
    *) note am "$@" ;;
    esac
}
pm() {
    note pm "$@"
    case "$1 ${*: -1}" in
    "path $server") echo package:/data/app/server.apk ;;
    "path $app") echo package:/data/app/base.apk ;;
    'list '[0-9]*) printf 'package:%s\n' $app $server ;;
    'list instrumentation') [[ -f server-installed ]] && echo "instrumentation:$server.test/androidx.test.runner.AndroidJUnitRunner" ;;
    "clear $app") event clear && end_process && rm -f field taps && echo Success ;;
    install*) event install && touch server-installed && echo Success ;;
    esac
}
settings() {
    mkdir -p settings
    case $1 in
    get) state "settings/$3" null ;;
    put) echo "$4" >"settings/$3" ;;
    delete) rm -f "settings/$3" ;;
    esac
}
# Writes a command to FOLDER/commands, with a bar after each word.
note() { (IFS='|' && echo "$*|" >>commands); }
cmd() { if [[ $2 == query-activities ]]; then launchers; else note cmd "$@"; fi; }
svc() { settings put - "$1" "$2"; }
wm() { :; }
appops() { note appops "$@"; }
content() {
    case "$1 $3" in
    query*/file) find root/sdcard -type f | sed 's/^root/Row: 0 _data=/' ;;
    query*) echo "Row: 0 _id=42, _display_name=$(ls root/sdcard/Pictures)" ;;
    esac
}
run-as() { (mkdir -p private/files && cd private && "${@:2}"); }
getevent() { if [[ $1 == -p ]]; then state inputs; else tail -n +1 -f touches; fi; }
screencap() { note screencap "$@" && printf '[Warning] Multiple displays were found\n\x89PNG\r\n\x1a\n\0\n42'; }
screenrecord() {
    local file=${*: -1}
    trap 'echo video >"$file"; exit' INT
    while sleep 0.05; do :; done
}

# The UiAutomator2 server

# Prints the JSON value that answers ROUTE with BODY.
answer() {
    case $1 in
    'GET /status') echo '{"ready": true}' ;;
    'GET /sessions') [[ -f session ]] && echo "[{\"id\": \"$(<session)\"}]" || echo '[]' ;;
    'POST /session') echo "s$RANDOM$RANDOM" >session && echo "{\"sessionId\": \"$(<session)\"}" ;;
    DELETE*) rm -f listening-6790 session && echo null ;;
    */source) hierarchy | jq -Rs . ;;
    */gestures/click) tap 0 "$(jq .offset.y <<<"$2")" && echo null ;;
    */press_keycode) key "$(jq .keycode <<<"$2")" && echo null ;;
    */element/active) [[ -f focused ]] && echo '{"ELEMENT": "e1"}' || echo '{"error": "no such element"}' ;;
    */element/e1/value)
        [[ $(jq .replace <<<"$2") == true ]] && : >field
        jq -j '.text | rtrimstr("\\n")' <<<"$2" >>field
        [[ -f settings/log.tag.appium ]] || emit 600 I appium "Sending keys to $app:id/field: $(<field)"
        echo null
        ;;
    */settings) echo "$2" >server-settings && echo null ;;
    *) event "${1##*/} $2" && after_event && echo null ;;
    esac
}
serve_6790() {
    local method path header length body value status
    while read -r method path _ && [[ -f listening-6790 ]]; do
        length=0 body='' status=200
        while read -r header && [[ $header != $'\r' ]]; do
            [[ ${header,,} == content-length:* ]] && length=${header//[^0-9]/}
        done
        ((length == 0)) || read -rN "$length" body
        echo "http:$method $path" >>requests
        if [[ $path == /session/* && $path != "/session/$(state session none)"* ]]; then
            value='{"error": "invalid session id"}'
        else
            value=$(answer "$method $path" "$body") || return
        fi
        [[ $value == '{"error"'* ]] && status=404
        value="{\"value\": $value}"
        printf 'HTTP/1.1 %d -\r\nContent-Length: %d\r\n\r\n%s' $status ${#value} "$value"
    done
}

# The emulator's console, whose token is "sesame"

serve_console() {
    local line trusted=false acceleration=0:9.8:0.8
    printf 'Android Console: Authentication required\r\nOK\r\n'
    while IFS= read -r line; do
        [[ $line == 'auth sesame' ]] && trusted=true
        $trusted || { printf 'KO: unknown command\r\n' && continue; }
        [[ $line == 'sensor set'* ]] && acceleration=${line##* }
        [[ $line == 'sensor get'* ]] && printf 'acceleration = %s\r\n' "$acceleration"
        [[ $line == auth* || $line == 'sensor get'* ]] || echo "$line" >>console
        printf 'OK\r\n'
    done
}

# shellcheck disable=SC1091
[[ -f custom.bash ]] && source ./custom.bash
script=${2// \/data\// root/data/}
script=${script// \/sdcard\// root/sdcard/}
script=${script// \/proc\/net\// root/proc/net/}
script=${script// \'\/data\// \'root/data/}
script=${script// \'\/sdcard\// \'root/sdcard/}
eval "${script/exec screenrecord/screenrecord}"
