#!/usr/bin/env bash
# spoor compare and spoor ci: what changed between builds, and only what the runs can show.
# shellcheck source=../support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

cat >shop.xml <<'XML'
<app package="com.example.shop" version="{build}.0" code="{build * 10}">
  <option name="build" value="1"/>
  <activity name=".Main" title="Shop">
    <button id="{build == 1 ? 'cart' : 'basket'}" text="Cart" go=".Cart"/>
    <button if="build == 1" id="deals" text="Deals" go=".Deals"/>
    <button if="build != 1" id="wishes" text="@all &lt;b&gt;" go=".Wishes"/>
    <button id="help" text="Help" go=".Help"/>
  </activity>
  <activity name=".Cart" title="Cart">
    <button id="fixed" text="Total"><crash if="build != 2" exception="java.lang.ArithmeticException" at="com.example.shop.Cart.total(Cart.java:1)"/></button>
    <button id="still" text="Coupon"><crash exception="java.lang.NullPointerException" at="com.example.shop.Cart.coupon(Cart.java:2)"/></button>
  </activity>
  <activity name=".Deals" title="Deals">
    <button id="gone" text="Best"><crash exception="java.lang.IllegalStateException" at="com.example.shop.Deals.best(Deals.java:3)"/></button>
  </activity>
  <activity name=".Wishes" title="Wishes">
    <button id="new" text="Sort"><crash exception="java.lang.ClassCastException" at="com.example.shop.Wishes.sort(Wishes.java:4)"/></button>
  </activity>
  <activity name=".Help" title="Help"><text text="Ask us"/></activity>
</app>
XML
app=com.example.shop
on() { echo "--serial=sim:shop.xml,build=$1"; }
id_of() { spoor crashes --json | jq ".[] | select(.exception | endswith(\"$1Exception\")).id"; }

exits 1 spoor ci "$app" "$(on 1)" --steps 40 --seed 1
has out 'no earlier build'
exits 2 spoor compare
fixed=$(id_of Arithmetic) still=$(id_of NullPointer) gone=$(id_of IllegalState)
for name in Cart Deals; do
    printf '%s\n' launch "tap text=$name" "expect page=$name" "save $name" "path tag $name smoke" | exits 0 spoor run "$app" - "$(on 1)"
done
exits 0 spoor replay --tag smoke "$(on 1)"

# One look at the new build shows what is gone from its first page, and nothing of what lies further in.
echo launch | exits 0 spoor run "$app" - "$(on 2)"
exits 0 spoor compare 1.0 20 --json
json '.pages_lost == ["Deals"] and (.pages_unreached | sort) == ["Cart", "Help"] and .pages_new == []'
json '.fixed == [] and .still == [] and (.untested | length) == 3'
json '.changes[] | select(.kind == "pages_changed") | .came == ["@all <b>"] and .went == ["Deals"]'

# One clean replay is no proof.
spoor replay "crash:$fixed" --times 1 "$(on 2)" >out 2>err || true
exits 0 spoor compare --json
json '.fixed == []'

exits 1 spoor ci "$app" "$(on 2)" --steps 40 --seed 1 -o results --json
json ".compare | .new == [$(id_of ClassCast)] and .fixed == [$fixed] and .still == [$still] and .untested == [$gone]"
json '.compare | .worse and .pages_new == ["Wishes"] and .pages_lost == ["Deals"] and .paths_broken == ["Deals"]'
has results/compare.md '\@all \<b\>'
has results/report/index.html '@all &lt;b&gt;'
has results/suite.xml '<failure'
has results/findings.xml NullPointerException
exits 0 spoor compare 1.0 2.0
has out '2.0 (20) is worse than 1.0 (10): 1 new finding, 1 broken path, 1 lost page.'
has out 'its page is gone'
exits 2 spoor compare 1.0 9.0
has err '1.0 (10), 2.0 (20)'

# Known crashes do not fail the job, but a broken path is no pass.
exits 0 spoor findings known "$still" "$(id_of ClassCast)"
exits 4 spoor ci "$app" "$(on 2)" --steps 10 --build retry
has out 'Nothing shows that retry is worse than 2.0 (20)'
has out 'not tested as asked'
exits 0 spoor ci "$app" "$(on 2)" --steps 10 --suite Cart

# A suite may be a folder, and its results count in the comparison.
exits 0 spoor export Deals -o deals.path
mkdir suite && mv deals.path suite
exits 4 spoor ci "$app" "$(on 2)" --steps 1 --suite suite --since 1.0 --yes --json
json '.untested and (.compare.paths_broken | length) == 2'

# A step is slower once it has taken much longer every time.
cat >slow.xml <<'XML'
<app package="com.example.slow" version="{build}.0" code="{build}">
  <option name="build" value="1"/>
  <activity name=".Main" title="Home"><button text="Open" go=".List"/></activity>
  <activity name=".List" title="List">
    <var name="ready" value="{build == 1}"/>
    <on event="open"><after ms="2000"><set var="ready" value="1"/></after></on>
    <progress if="ready == 0"/><button if="ready" text="Done"/>
  </activity>
</app>
XML
for build in 1 2; do
    printf '%s\n' launch 'tap text=Open' | exits 0 spoor run com.example.slow - -s "sim:slow.xml,build=$build"
done
exits 2 spoor compare 1.0 2.0
has err 'name the app'
exits 0 spoor compare 1.0 2.0 com.example.slow --json
json '.slower == ["Home"] and .worse'

# A crash that was fixed is new when it comes back.
exits 1 spoor ci "$app" "$(on 3)" --steps 40 --seed 1 --since 2.0 --json
json ".compare.new == [$fixed]"
exits 2 spoor ci "$app" "$(on 3)" --time soon
exits 2 spoor ci missing.apk "$(on 3)"

# What comes and goes within a build, and the rows of a feed, are no change.
cat >feed.xml <<'XML'
<app package="com.example.feed" version="{build}.0" code="{build}">
  <option name="build" value="1"/><var name="undo" value="{build == 1}"/>
  <activity name=".Main" title="News">
    <button text="Sort"/><button text="Filter"/><button if="undo" id="undo" text="Undo"><set var="undo" value="0"/></button>
    <list><repeat items="{build == 1 ? 'Rain|Snow' : 'Wind|Hail'}"><row id="story" text="{item}" go=".Main"/></repeat></list>
  </activity>
</app>
XML
exits 0 spoor run com.example.feed - -s sim:feed.xml,build=1 <<<'tap text=Undo'
exits 0 spoor run com.example.feed - -s sim:feed.xml,build=2 <<<launch
exits 0 spoor compare 1.0 2.0 com.example.feed --json
json '.changes == []'

# Exploring begins on the page that has changed, however deep it lies.
cat >deep.xml <<'XML'
<app package="com.example.deep" version="{build}.0" code="{build}">
  <option name="build" value="1"/>
  <activity name=".Main" title="Home">
    <button text="Up" go=".Up"/><button text="Left" go=".Left"/><button text="Right" go=".Right"/><button text="Down" go=".Down"/>
  </activity>
  <activity name=".Up" title="Up"/><activity name=".Left" title="Left"/><activity name=".Right" title="Right"/>
  <activity name=".Down" title="Down"><button text="Further" go=".Further"/></activity>
  <activity name=".Further" title="Further"><button text="Old"/><button if="build == 2" text="Fresh" go=".Fresh"/></activity>
  <activity name=".Fresh" title="Fresh"/>
</app>
XML
for build in 1 2; do
    exits 0 spoor run com.example.deep - -s "sim:deep.xml,build=$build" <<<$'tap text=Down\ntap text=Further'
done
for seed in 1 2 3; do
    cp "$SPOOR_LIBRARY" "deep-$seed.db"
    exits 0 spoor explore com.example.deep -s sim:deep.xml,build=2 --since 1.0 --steps 12 --seed "$seed" --library "deep-$seed.db" --json
    exits 0 spoor path show "run:$(jq .run out)" --library "deep-$seed.db"
    same "$(grep -o 'tap text="[A-Za-z]*"' out | head -n 2 | xargs)" 'tap text=Down tap text=Further'
    has out 'tap text="Fresh"'
done
