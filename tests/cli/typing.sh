#!/usr/bin/env bash
# What a tester types means what they see and mean, or is refused with the cause.
# shellcheck disable=SC2016 # the references are spoor's
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

cat >app.xml <<'XML'
<app package="com.e"><var name="user"/><var name="pw"/>
  <activity name=".Main">
    <field id="user" var="user"/><field id="password" input="password" var="pw"/>
    <button text="Enter"><go if="user == 'alice' and pw == 'wonderland'" to=".Home"/></button>
    <button text="Forgot&#xa0;password?" go=".Kept"/><button text="&#x200e;Wi&#x2011;Fi&#x200e;" go=".Kept"/>
    <button text="Don’t ask… " go=".Kept"/><button text="Cafe&#x301;" go=".Kept"/>
    <button text="Twin" go=".Home"/><button text="Twin " go=".Kept"/>
  </activity>
  <activity name=".Home" title="Home"/><activity name=".Kept" title="Kept"/>
</app>
XML
export ANDROID_SERIAL=sim:app.xml
run() { printf '%s\n' "${@:2}" | exits "$1" spoor run com.e - -v; }

run 0 "secret PASSWORD 'wonderland'" "type id=user 'alice'" 'type id=password $PASSWORD' 'tap text=Enter' 'expect activity=.Home'
for line in 'type id=password "$PASSWORD"' 'type id=password "${PW}"' 'bind id=password "$PW"' "type id=user '\$user'"; do
    SPOOR_SECRET_USER=alice run 2 "$line"
    has err 'leave the quotes out'
done
run 0 'type id=user "$USD"' 'expect id=user text="$USD"'

# Labels are matched as they look, but an exact one wins, and a field's text is exact.
labels=('Forgot password?' 'Wi-Fi' "Don't ask..." 'Café')
for label in "${labels[@]}"; do run 0 "tap text=\"$label\"" 'expect activity=.Kept'; done
run 0 'tap text=Twin' 'expect activity=.Home'
run 4 'type id=user "alice "' 'expect text=alice'
run 4 'tap text=twin'

# A block takes in every look-alike, in any case, and 10,000 more change nothing.
{
    printf 'block text="%s "\n' 'forgot PASSWORD?' "${labels[@]:1}" twin
    seq 10000 | sed 's/^/block text=b/'
} >rc
exits 0 spoor explore com.e --steps 40 --seed 1 --guard off --rc rc -v
lacks err Kept
has err 'no hit in this run: 9970 more'

printf '%s\n' 'spoor-path 1' 'app com.e' 'tags smoke, login,fast' 'launch' 'tap text=Twin' >tagged.path
exits 0 spoor import tagged.path
exits 0 spoor paths --json
json '.[0].tags == ["smoke", "login", "fast"]'
