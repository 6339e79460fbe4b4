#!/usr/bin/env bash
# A password is never stored or shown, wherever it comes from.
# shellcheck disable=SC2016 # the references are spoor's
# shellcheck source=../support/messenger.sh
source "$(dirname "$0")/../support/messenger.sh"
unset SPOOR_SECRET_PASSWORD

# This app shows the password, logs it, and puts it in an exception.
cat >leaky.xml <<'XML'
<app package="com.example.leaky">
  <var name="secret"/>
  <activity name=".Login">
    <field id="password" input="password" var="secret"/>
    <button text="Go" go=".Home"/>
  </activity>
  <activity name=".Home">
    <text id="shown" text="Your password is {secret}"/>
    <button text="Break"><log text="checking {secret}"/><crash message="bad password {secret}"/></button>
  </activity>
</app>
XML
leak() {
    printf '%s\n' "$@" 'tap text=Go' 'expect text="Your password is ••••"' 'tap text=Break' 'save leak' >leak.txt
    exits 1 spoor run com.example.leaky leak.txt -s sim:leaky.xml -v
    cat out err >>shown
}
leak 'type id=password "tr0ub4dor"'
has err 'recorded as $PASSWORD'
SPOOR_SECRET_PIN=tr0ub4dor leak 'type id=password $PIN'
leak 'secret PIN run printf "tr0ub4dor\\nsecond line"' 'type id=password $PIN'
same "$(steps_of leak | sed -n 2p)" 'type id=password $PIN'
{
    spoor crashes show 1
    spoor path show leak --screens
    spoor export leak --format maestro
    spoor export leak --format sh
} >>shown 2>&1
SPOOR_SECRET_PASSWORD=tr0ub4dor exits 0 spoor report crash:1 -o ticket -s sim:leaky.xml
cat out err >>shown
spoor report run:1 -o page >>shown 2>&1
has shown 'bad password ••••'
holds_no_secret tr0ub4dor shown ticket page

# An unset one is named, nothing is typed, and no other variable can be read.
PASSWORD=wonderland script 2 'tap text="Log in"' 'type id=password $PASSWORD'
has err 'SPOOR_SECRET_PASSWORD'
json '.steps == 1'
script 2 'secret OTP run timeout=100ms sleep 30' 'tap text="Log in"' 'type id=user $OTP'
has err 'cannot get $OTP'

# login finds the widgets, shows its guess, and fills them from an account.
printf '%s\r\n' 'secret PW "wonderland"' 'ACCOUNT alice "alice" $PW' >rc
printf '%s\n' 'tap text="Log in"' 'login alice' 'expect activity=.LauncherUI' >login.txt
exits 0 spoor run "$app" login.txt --rc rc
has err 'type id=password $PW'
script 4 'login'
has err 'open the login first'
echo 'tap id=a' >>rc
exits 2 spoor run "$app" login.txt --rc rc
has err 'rc:3: an rc file only configures'
