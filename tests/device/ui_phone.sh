#!/bin/bash
# Over adb: the pickers, a screen that keeps itself current, touches on the phone, and a device that hangs.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"
# shellcheck source=../fake-adb/lib.sh
source "$SPOOR_SOURCE/tests/fake-adb/lib.sh"

printf '%s\n' 'LOCKED unauthorized usb:1-1' 'FAKE1 device usb:1-2 model:Fake_Phone' >"$phone/devices"
printf '%s\n' 'add device 1: /dev/t' ' ABS (0003): 0035  : value 0, min 0, max 99' \
    '             0036  : value 0, min 0, max 99' >"$phone/inputs"
touch "$phone/touches"

open_terminal 100 30
start_ui spoor
see 'Choose a device'
see_like 'LOCKED +unauthorized'
see_like 'FAKE1 +ready +Fake.Phone'
press Enter
see 'Cannot start' unauthorized
press Enter
see 'Choose a device'
press Down Enter
see 'Choose an app' "$app"
press Enter
see PAUSED FAKE1 'Button next'

# The app changes by itself.
echo 41 >"$phone/taps"
see 'Count 41'

# A finger taps Next, and the tester keeps that step.
printf '%s\r\n' '[ 1.0] /dev/t: 0003 0035 00000032' '[ 1.0] /dev/t: 0003 0036 00000019' \
    '[ 1.0] /dev/t: 0000 0000 00000000' '[ 1.1] /dev/t: 0000 0000 00000000' >>"$phone/touches"
echo Second >"$phone/activity"
see 'read from your touches'
see_like '\? +hand +tap text="Next"'
press y
see_like '[0-9] +hand +tap text="Next"'
see_without Timeline 'read from your touches'
same "$(received 'tap Next')" 0

# Keys answer while the device does not, and the wait can be stopped.
touch "$phone/hang"
press BSpace
see 'z stops it'
press '?'
see Help
press q 2
see 'No path here'
press z 1
rm "$phone/hang"
see_without Timeline 'z stops it'
press A
see 'Button next'

# A command that is waiting behind the device is not lost to quitting.
touch "$phone/hang"
press BSpace
see 'z stops it'
run_command 'save late'
press Q
see 'Quitting after your last commands'
rm "$phone/hang"
ui_exits 0
exits 0 spoor path show late

# With no device, the cause shows, and is what spoor exits with.
: >"$phone/devices"
start_ui spoor
see 'Cannot start' 'no device is attached'
press q
see 'NO DEVICE' interactive
press q
ui_exits 3
see 'no device is attached'

start_ui spoor
see 'Use the built-in phone'
press Down Down Enter
see 'Choose an app' com.example.chat
press Enter
see PAUSED 'Log in'
quit_ui 0
