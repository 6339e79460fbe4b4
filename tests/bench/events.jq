# Where a run's events went, from the stand-in phone's trace. A page here is the phone's own truth: the real
# activity, or a served app's route. spoor's opinion of pages takes no part.
#
#   new         done for the first time on that page
#   on_the_way  done before, but one of the last few events before a new one, with no loop among them
#   repeated    any other event that was done before
#   lost        outside the app, a tap on nothing, or a launch after the first
def longest_way: 6;

def direction: [.[2] - .[0], .[3] - .[1]] | if (.[0] | fabs) > (.[1] | fabs) then ["x", .[0] > 0] else ["y", .[1] > 0] end;

# Text has no target of its own, so it belongs to the field that was touched last.
def act($field): [.page, .event,
    if .event == "swipe" then .args | direction
    elif .event == "key" then .args[0]
    elif .event == "text" then $field
    else .target end] | tojson;

def is_lost($app): .event == "launch" or .activity as $in | ($app | index([$in]) | not)
    or ((.event == "tap" or .event == "long") and .target == null);

# How many of the acts, from the end, differ from each other.
def way: reverse | . as $acts
    | first(range(length) as $i | select($acts[:$i] | index([$acts[$i]])) | $i) // length
    | [., longest_way] | min;

$tally[0] as $tally
| ($tally.reached_at | keys) as $app
| map(select(.event | IN("launch", "tap", "long", "swipe", "text", "key")))[1:] as $all
| ($all | map(select(.event != "launch"))) as $sent
| ($sent | to_entries | map(select(.value.activity | IN($app[])) | {page: .value.page, at: .key}) | group_by(.page)) as $pages
| reduce $all[] as $event ({new: 0, on_the_way: 0, lost: 0, done: {}, stretch: []};
    .field as $field | ($event | act($field)) as $act
    | if $event.event == "tap" then .field = $event.target else . end
    | if $event | is_lost($app) then .lost += 1
      elif .done[$act] then .stretch += [$act]
      else .new += 1 | .on_the_way += (.stretch | way) | .stretch = [] | .done[$act] = true end)
| {
    events: ($all | length), new, on_the_way, lost, repeated: (($all | length) - .new - .on_the_way - .lost),
    launches: $tally.counts.launches,
    largest: (($pages | map(length) | max // 0) / ([($sent | length), 1] | max)),
    first_at: ($pages | map({key: .[0].page, value: .[0].at}) | from_entries)
}
