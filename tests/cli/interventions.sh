#!/usr/bin/env bash
# Each gated feature of the messenger opens by its intervention, and that replays.
# shellcheck source=../support/messenger.sh
source "$(dirname "$0")/../support/messenger.sh"

# opens ACTIVITY LINE...
opens() {
    logged_in 0 "${@:2}" "expect activity=$1" "save $1"
    exits 0 spoor replay "$1" --json
    json '.matched == 1'
}

scan=('tap text=Discover' 'tap text=Scan' 'tap text=Allow')
opens AddFriendByCodeUI "${scan[@]}" 'qr "weixin://add/alice"'
opens AddFriendByCodeUI 'qr --gallery "weixin://add/alice"' "${scan[@]}" 'tap desc=Album optional' 'tap text=Album optional'
opens ShakeResultUI 'tap text=Discover' 'tap text=Shake' 'shake'
opens NearbyListUI 'tap text=Discover' 'tap text="People Nearby"' 'tap text=Allow' 'location 51.75 -1.25'
opens BalanceUI 'tap text=Me' 'tap text=Wallet' 'tap text=Balance' 'fingerprint'
opens CallerIdUI 'call 5551234'
opens ShareToChatUI 'share "hello"'
opens AuthorizeUI 'intent com.example.chat.AUTHORIZE'
opens CouponUI 'link "chat://coupon/welcome"'
opens NetworkDiagnosisUI 'network off' 'tap id=offline'
opens PowerSavingUI 'battery 5' 'tap id=low_battery'
opens LauncherUI 'notify "Alarm" "Wake up"' 'rotate landscape' 'rotate portrait'
for kind in text:TextPreviewUI image:ImageGalleryUI voice:VoiceTranscriptUI video:VideoPlayerUI location:LocationMapUI \
    card:ContactCardUI link:ArticleUI; do
    opens "${kind#*:}" "message bob ${kind%:*} \"hello\"" 'tap text=Bob' "tap id=received_${kind%:*}"
done
script 0 'tap text="Sign up"' 'type id=name "Ann"' 'type id=phone "5550100"' 'tap class=CheckBox' 'tap text=Next' \
    'sms 5551234 "Your code is 4821"' 'tap text=Verify' 'expect activity=.ProfileSetupUI' 'save sign-up'
exits 0 spoor replay sign-up

# What it gained is told.
printf '%s\n' 'include BalanceUI' 'call 5551234' >gain.txt
exits 0 spoor run "$app" gain.txt
has out 'gained 1 page, 1 activity and 1 screen by step 13: call 5551234'

# A step that needs a person fails without one, and is not recorded.
script 2 'manual "Touch the sensor"'
has err 'needs a person'
json '.steps == 0'

# A sender gets its arguments as they are, with no shell between.
cat >sender <<'SH'
#!/bin/sh
printf '[%s]' "$@" >sent
[ "$2" != voice ] || { echo 'no microphone' >&2; exit 3; }
SH
chmod +x sender
# shellcheck disable=SC2016
logged_in 0 'sender bob run ./sender {friend} {kind} --body={content}' 'message bob text "a $(touch x); {kind}"'
# shellcheck disable=SC2016
same "$(cat sent)" '[bob][text][--body=a $(touch x); {kind}]'
logged_in 2 'sender bob run ./sender {friend} {kind}' 'message bob voice'
has err 'no microphone'
logged_in 2 'sender * run timeout=100ms sleep 30' 'message carol text hi'
has err 'did not finish'

# A sender may be a path on a second device.
# shellcheck disable=SC2016
{ printf '%s\n' 'spoor-path 1' "app $app" 'reset clear' 'tap text="Log in"' 'type id=user $CONTENT' 'expect text="from afar"'; } >send.path
logged_in 0 'sender bob path send.path sim:' 'message bob text "from afar"'
