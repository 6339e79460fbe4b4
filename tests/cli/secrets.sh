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
json '.steps == 0'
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

# A value is blanked in a run that never types it, in every encoding, and in an import.
new_library
cat >logs.xml <<'XML'
<app package="com.example.leaky"><activity name=".M"><button text="Break"><crash message=
 'a p&amp;ss"w0rd b p\u0026ss\"w0rd c p&amp;amp;ss&amp;quot;w0rd d p%26ss%22w0rd e cCZzcyJ3MHJk f YWw6cCZzcyJ3MHJk'/>
</button></activity></app>
XML
echo 'secret PASSWORD run echo "p&ss\"w0rd"' >rc
exits 1 spoor run com.example.leaky - -s sim:logs.xml --rc rc <<<'tap text=Break'
exits 0 spoor crashes show 1
has out 'a •••• b •••• c •••• d •••• e •••• f YWw6••••'
cat >crash.log <<'LOG'
01-02 03:04:05.678  4242  4242 E AndroidRuntime: FATAL EXCEPTION: main
01-02 03:04:05.678  4242  4242 E AndroidRuntime: Process: com.example.leaky, PID: 4242
01-02 03:04:05.678  4242  4242 E AndroidRuntime: java.lang.Error: bad p&ss"w0rd and spacious
01-02 03:04:05.678  4242  4242 E AndroidRuntime: 	at com.example.leaky.M.go(M.java:1)
LOG
printf '%s\n' 'spoor-path 1' 'app com.example.leaky' '# uses Hunter2pass' 'type id=password "Hunter2pass"' >clear.path
SPOOR_SECRET_OTHER='spacious ' exits 0 spoor import crash.log clear.path --rc rc
has err 'recorded as $PASSWORD_2'
for value in w0rd spacious Hunter2pass; do holds_no_secret "$value"; done

# Inside an argument it becomes a reference, which a replay fills in again.
export SPOOR_SECRET_PASSWORD=wonderland
logged_in 0 'link "chat://coupon/welcome?pw=wonderland"' 'sms 5551234 "wonderland it is"' 'save joined'
same "$(steps_of joined | tail -n 2)" 'link "chat://coupon/welcome?pw="$PASSWORD
sms 5551234 $PASSWORD" it is"'
exits 0 spoor replay joined
holds_no_secret wonderland
unset SPOOR_SECRET_PASSWORD

# A shown password and a one-time code are secrets too.
cat >shown.xml <<'XML'
<app package="com.example.leaky"><var name="word"/><var name="code"/><var name="show"/>
  <activity name=".M"><field if="not show" id="second" input="password" var="word"/><field if="show" id="second" var="word"/>
    <checkbox id="eye" var="show"/><field id="otp" hint="Verification code" input="number" var="code"/></activity></app>
XML
exits 0 spoor run com.example.leaky - -s sim:shown.xml <<<$'tap id=eye\ntype id=second "Opensesame7"\ntype id=otp "918273"\nsave shown'
same "$(steps_of shown | tail -n 2)" $'type id=second $PASSWORD\ntype id=otp $OTP'
for value in Opensesame7 918273; do holds_no_secret "$value"; done

# So is a card's number, in any field and however the app groups it. Other long numbers are not.
cat >card.xml <<'XML'
<app package="com.example.leaky"><var name="a"/><var name="b"/><activity name=".M"><field id="a" var="a"/><field id="b" var="b"/>
  <field id="cvv"/><field id="order"/><text if="b" text="Paid by 4111-1111-1111-1111 and 3782 822463 10005"/></activity></app>
XML
printf '%s\n' 'type id=a "4111 1111 1111 1111"' 'type id=b 378282246310005' 'type id=cvv 737' 'type id=order 4111111111111112' 'save card' >card
exits 0 spoor run com.example.leaky card -s sim:card.xml
same "$(steps_of card | tail -n 4)" $'type id=a $CARD\ntype id=b $CARD_2\ntype id=cvv $PIN\ntype id=order "4111111111111112"'
exits 0 spoor path show card --screens
has out 'Paid by •••• and ••••'
for value in '4111 1111' 378282246310005; do holds_no_secret "$value"; done

# It is found inside a longer text too, and where only the app knows it.
cat >wallet.xml <<'XML'
<app package="com.example.leaky"><activity name=".M"><field id="a"/><text text="Card 5555 5555 5555 4444 12/29, rate 0.4111111111111111"/>
  <button text="Break"><crash message="refused ?n=6011%201111%201111%201117&amp;x"/></button></activity></app>
XML
printf '%s\n' 'type id=a "mine is 4012-8888-8888-1881, thanks"' 'tap text=Break' 'save wallet' >wallet
exits 1 spoor run com.example.leaky wallet -s sim:wallet.xml
same "$(steps_of wallet | sed -n 2p)" 'type id=a "mine is "$CARD", thanks"'
exits 0 spoor path show wallet --screens
has out 'Card •••• 12/29, rate 0.4111111111111111'
for value in 8888-1881 '5555 4444' 1111%20; do holds_no_secret "$value"; done

# Curating a path stores none either, wherever the secret is known from.
echo 'secret WORD "Swordfish9"' >word.rc
exits 0 spoor path note card 'try Swordfish9' --rc word.rc
exits 0 spoor path tag card Swordfish9 --rc word.rc
exits 0 spoor path insert card end 'type id=order "a Swordfish9"' --rc word.rc
has out '"a "$WORD'
exits 0 spoor run com.example.leaky - -s sim:card.xml --rc word.rc <<<'path insert card end expect text=Swordfish9'
holds_no_secret Swordfish9

# Nor does an order, and it still finds its widget. HTML's named escapes hide nothing.
cat >named.xml <<'XML'
<app package="com.example.leaky"><activity name=".M"><button text="Use Schlüssel7"><crash/></button>
  <button text="Break"><crash message="bad Schl&amp;uuml;ssel7" at="x.Y.z(Y.java:1)"/></button></activity></app>
XML
printf '%s\n' 'block text="Use Schlüssel7"' 'allow near=Schlüssel7' 'explore 10' >named
SPOOR_SECRET_KEY=Schlüssel7 exits 1 spoor run com.example.leaky named -s sim:named.xml --json
json '.crashes == 1'
holds_no_secret ssel7 out err
