#!/usr/bin/env bash
# Rules, blocks and bindings last from run to run, and the explorer asks for help.
# shellcheck source=../support/messenger.sh
source "$(dirname "$0")/../support/messenger.sh"

explore() { spoor explore "$app" --reset clear --seed 1 --json -v "$@" >out 2>err || same $? 1; }

explore --steps 60
json '.activities < 15'
has err 'This looks like a login'
script 0 'goto LoginUI' 'expect id=password'
lacks err 'the guard kept'
script 2 'goto NoSuchUI'

# A rule is made of the last takeover, though other steps have come since.
logged_in 0 'step' 'rule'
explore --steps 150
json '.activities > 25'
has err 'text="Me"'
lacks err 'This looks like a login'

# It knows its screen in a build whose ids are new.
script 0 'unrule rule-WelcomeUI' 'goto LoginUI' 'type id=user alice' \
    'type id=password wonderland' 'tap id=submit' 'rule'
explore --steps 60 -s sim:,build=2
has err '-> LauncherUI'
logged_in 0 'unrule rule-LoginUI' 'rule'

# It logs in again after logging out.
logged_in 0 'tap text=Me' 'tap text=Settings' 'scroll down' 'tap text="Log out"' 'tap text="Log out" optional' \
    'step' 'expect activity=.LauncherUI'

# A wrong password is tried three times, and no more.
SPOOR_SECRET_PASSWORD=wrong explore --steps 300
same "$(grep -c 'type id=password .PASSWORD' err)" 3
has err 'given up in this run'
has err 'gave up'
same "$(sed -n '/gave up/,$p' err | grep -cE 'tap (text="Log in"|id=submit).*-> (refreshed|no change)')" 0
json '.steps >= 300'

# Without the secret or the path, nothing is wiped or launched.
(
    unset SPOOR_SECRET_PASSWORD
    exits 2 spoor explore "$app" --reset clear --steps 40 -v
    has err SPOOR_SECRET_PASSWORD
    lacks err launch
)
echo 'sender bob run no-such-program' >rc
printf '%s\n' launch 'message bob text "hi"' | exits 2 spoor run "$app" - --reset clear -v --rc rc
has err no-such-program
lacks err launch
echo 'rule id=nowhere no-such-path' >rc
exits 2 spoor explore "$app" --reset clear --steps 40 -v --rc rc
has err "'rule id=nowhere no-such-path' cannot run"
lacks err launch

# An activity has four spellings, and an order with no hit is reported.
script 0 'unrule rule-WelcomeUI-2'
for name in "$app/.LoginUI" "$app/$app.LoginUI" "$app.LoginUI" .LoginUI; do
    printf '%s\n' "rule activity=$name \"$SPOOR_EXAMPLES/login.path\"" 'block id=nowhere' >rc
    explore --steps 60 --rc rc
    has err '-> LauncherUI'
    has err 'no hit in this run: block id=nowhere'
done
printf '%s\n' '# fine' 'block activity .A' >rc
exits 2 spoor explore "$app" --rc rc
has err 'rc:2: '

# A block holds for the explorer, for scripts and for replays, though the library knows the way through it.
logged_in 0 'tap text=Me' 'save me' 'rule' 'block text=Me'
explore --steps 200 --guard off
lacks err 'text="Me"'
logged_in 4 'tap text=Me'
has err 'blocked'
exits 4 spoor replay me
script 0 'orders'
has err 'block text="Me"'

# A bound value is what the explorer types.
new_library
script 0 'bind id=phone "5550100"' 'block text="Log in"'
explore --steps 120
has err 'type id=phone "5550100"'
same "$(grep 'type id=phone' err | grep -vc 5550100)" 0

# The shipped rc file works from the source folder.
new_library
ln -s "$SPOOR_EXAMPLES" examples
(
    unset SPOOR_SECRET_PASSWORD
    explore --steps 80 --rc examples/rc
    has err '-> LauncherUI'
)

# What lies beside a login gets its turn, though a rule logs in at once.
cat >club.xml <<'XML'
<app package="com.example.club">
  <var name="word"/>
  <activity name=".Login">
    <field id="password" input="password" var="word"/><button text="Log in" go=".Home"/>
    <text text="Forgot password?" go=".Recover"/>
  </activity>
  <activity name=".Home"><button text="Nothing"/></activity>
  <activity name=".Recover" title="Recover"/>
</app>
XML
printf '%s\n' 'spoor-path 1' 'app com.example.club' "type id=password \$PASSWORD" 'tap text="Log in"' >club.path
echo 'rule id=password club.path' >rc
exits 0 spoor explore com.example.club -s sim:club.xml --steps 400 --seed 1 --rc rc -v
same "$(grep -oE -- '-> (Home|Recover).* new activity' err | sed 's/: .*  /  /' | tr -d '\n')" '-> Home  new activity-> Recover  new activity'
exits 0 spoor explore com.example.club -s sim:club.xml --steps 6 --seed 1 --rc rc --json
json '.activities == 3'

# A login that crashes the app, at once or a little later, is given up too.
for ms in 0 1500; do
    sed "s|<button text=\"Nothing\"/>|&<on event=\"open\"><after ms=\"$ms\"><crash/></after></on>|; /Forgot/d" club.xml >late.xml
    spoor explore com.example.club -s sim:late.xml --steps 60 --seed 1 --rc rc -v 2>err >out && fail 'it passed'
    same "$(grep -c 'type id=password .PASSWORD' err)" 3
    has err 'the last because the app failed'
done

# A crash inside a rule stops `spoor monkey`, as any other does.
echo '<app package="com.example.club"><activity name=".Terms"><button text="Accept"><crash/></button></activity></app>' >club.xml
printf '%s\n' 'spoor-path 1' 'app com.example.club' 'tap text=Accept' >club.path
echo 'rule text=Accept club.path' >rc
exits 1 spoor monkey -p com.example.club --serial sim:club.xml --rc rc 50
has out 'Events injected: 1'
has out 'Monkey aborted'
has err '// CRASH: com.example.club'

# A rule follows renamed ids, from the library and from a file.
new_library
logged_in 0 'save login'
exits 0 spoor export login -o recorded.path
for source in login recorded.path; do
    echo "rule id=user $source" >rc
    spoor explore "$app" -s sim:,build=2 --rc rc --reset clear --steps 60 --seed 1 -v >out 2>err || true
    has err '-> LauncherUI'
    new_library
done
