#!/bin/bash
# tests/reference/android_levels.sh on every Android level and driver. Needs SPOOR_SOURCE, SPOOR_BUILD and SPOOR_REFERENCE.
exec "$(dirname "$0")/../reference/android_levels.sh" "${1:-150}" {21,23,26,29,33,34,36}:stock {26,29,33,34,36}:server
